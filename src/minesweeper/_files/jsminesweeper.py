"""JSMinesweeper's `.mine` format, which tells hidden mines from hidden safe cells."""

import re

from minesweeper._files import fields, fit
from minesweeper._files.records import PADDING, Draft, Notation, Reading

_HEADER = re.compile(r"([1-9][0-9]{0,11}) ?[xX] ?([1-9][0-9]{0,11}) ?[xX] ?([0-9]{1,12})")
_VIEW = Notation(hidden="H?M")
_BOARD = Notation(mine="?MF", hidden="", flag="", safe="H")


def read(draft: Draft) -> Reading | None:
    """Return the position or the board, or None if the lines are not in this format."""
    lines = [line.strip(PADDING) for line in draft.lines[:2]]
    if len(lines) < 2 or not (header := _HEADER.fullmatch(lines[0])):
        return None
    cols, rows, mines = map(int, header.groups())
    if len(lines[1]) == len(lines[0]) and (cols, rows) != (len(lines[0]), len(draft.lines) - 1):
        return None  # a row such as 1x2x1
    notation = _VIEW if draft.request.position else _BOARD
    grid = draft.part(1)._replace(rows=rows, cols=cols, mines=mines, notation=notation)
    return fit.cells_of(next(fields.run_together(grid)), as_written=True), mines
