"""Boards, positions and saved games as files. docs/formats.md describes the formats.

`boards.py` tells the formats apart. Each exact format has a file of its own. Free text passes
through `surroundings`, `frames`, `fields` (with `blanks`) and `notations`, and `readings` decides.
"""
