"""JSMinesweeper's `.mine` format, which tells hidden mines from hidden safe cells."""

import re
from dataclasses import replace

from minesweeper._files import fields
from minesweeper._files.notations import USE_LOAD_POSITION, Notation
from minesweeper._files.records import PADDING, Body, ContentError, Reading

_HEADER = re.compile(r"([1-9][0-9]{0,11}) ?[xX] ?([1-9][0-9]{0,11}) ?[xX] ?([0-9]{1,12})")
_VIEW = Notation(mine="", hidden="H?M")
_BOARD = Notation(mine="?MF", hidden="", flag="", safe="H")


def read(body: Body) -> Reading | None:
    """Return the position or the board, or None if the lines are not in this format."""
    lines = [line.strip(PADDING) for line in body.lines[:2]]
    if len(lines) < 2 or not (header := _HEADER.fullmatch(lines[0])):
        return None
    cols, rows, mines = map(int, header.groups())
    if len(lines[1]) == len(lines[0]) and (cols, rows) != (len(lines[0]), len(body.lines) - 1):
        return None  # a row such as 1x2x1
    (table,) = fields.run_together(replace(body.part(1), rows=rows, cols=cols, mines=mines))
    if body.request.position:
        return _VIEW.read(table, as_written=True)
    table.check_size()
    if (marked := sum(map("".join(table.lines).count, _BOARD.mine))) != mines:
        cause = f"the header gives {mines} mines, but the grid marks {marked}. {USE_LOAD_POSITION}"
        raise ContentError(cause, body.line_numbers[0])
    return _BOARD.read(table)
