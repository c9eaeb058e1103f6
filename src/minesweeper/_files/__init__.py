"""Boards, positions and saved games as files. docs/formats.md describes the formats.

`boards` has the public functions, and `grids` cuts a text into boards. Each exact format, such
as MBF, has a module of its own. Any other text is "free text", which `readings` explains.
"""
