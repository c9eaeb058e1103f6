"""Boards, positions and saved games as files. docs/formats.md describes the formats.

`boards` tells the formats apart, and `grids` cuts a text into its boards. Each format with fixed
rules, such as MBF, has a module of its own. Any other text is "free text", and is read in stages:

1. `surroundings` removes a title, a header and a frame, and `labels` removes labels.
2. `fields` splits the lines into cells. Where a blank is a cell, `blanks` finds the grid's edges.
3. `notations` turns the symbols into cell codes, and checks the numbers.

A stage may find several ways to read a text. `readings` tries them all and chooses one.
"""
