"""Boards, positions and saved games as files. docs/formats.md describes the formats.

`boards` tells the formats apart, and `grids` cuts a text into its boards. Each exact format has a
file of its own. Free text passes through `surroundings`, `fields` (with `blanks`) and `notations`,
and `readings` decides.
"""
