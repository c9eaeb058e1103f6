"""JSMinesweeper's `.mine` format, which tells hidden mines from hidden safe cells."""

import re
from dataclasses import replace

import numpy as np

from minesweeper._files import fields
from minesweeper._files.notations import Notation
from minesweeper._files.records import PADDING, USE_LOAD_POSITION, Body, ContentError, Reading
from minesweeper._values import MINE

_HEADER = re.compile(r"([1-9][0-9]{0,11}) ?[xX] ?([1-9][0-9]{0,11}) ?[xX] ?([0-9]{1,12})")
_VIEW = Notation(mine="", hidden="H?M")
_BOARD = Notation(mine="?MF", hidden="", flag="", safe="H")


def read(body: Body) -> Reading | None:
    """Return the position or the board, or None if the lines are not in this format."""
    top, *below = (line.strip(PADDING) for line in body.lines[:2])
    header = _HEADER.fullmatch(top)
    if not header or not below:
        return None
    cols, rows, mines = map(int, header.groups())
    if len(below[0]) == len(top) and (cols, rows) != (len(top), len(body.lines) - 1):
        return None  # a row such as 1x2x1
    (table,) = fields.run_together(replace(body.part(1), rows=rows, cols=cols, mines=mines))
    if body.request.position:
        return _VIEW.as_written(table)
    if (marked := np.count_nonzero(_BOARD.codes(table) == MINE)) != mines:
        cause = f"the header gives {mines} mines, but the grid marks {marked}. {USE_LOAD_POSITION}"
        raise ContentError(cause, body.line_numbers[0])
    return _BOARD.read(table)
