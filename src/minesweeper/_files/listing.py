"""What `minesweeper generate` prints: a board, an empty line, and the squares of its mines.

Editors strip and add blanks, so the squares settle the width and the first row where they can.
"""

import re

import numpy as np

from minesweeper._files import blanks, fields, readings
from minesweeper._files.request import ContentError, Reading, Request
from minesweeper._files.text import PADDING, Body
from minesweeper._values import MINE

_SQUARES = re.compile(r"\[(?: *+[0-9]{1,10}+ *+(?:,|(?=\])))*+ *+\]")
_DISAGREES = "the list of squares disagrees with the grid"


def is_list(line: str) -> bool:
    """Return whether a line opens as the list of squares does."""
    return line.lstrip(PADDING).startswith("[")


def read(body: Body, request: Request) -> Reading:
    """Return the board in a body whose last line is the list."""
    *above, listed = body.lines
    list_line = body.line_numbers[-1]
    if not _SQUARES.fullmatch(listed.strip(PADDING)):
        raise ContentError("this is not a list of squares, like [ 20, 32, ]", list_line)
    request.check(listed.count(","))
    squares = np.array(re.findall("[0-9]+", listed), np.int64) - 1
    indent = listed[: listed.index("[")]
    lines = [line.removeprefix(indent).replace("x", "*").replace("X", "*") for line in above]
    if lines and not lines[-1].strip():
        lines.pop()
    top, cols = _top_and_width(lines, squares.tolist(), list_line)
    keeps_line_ends = lines[top].endswith(" ")
    while keeps_line_ends and not lines[-1]:
        lines.pop()
    blanks.check_restored((len(lines) - top) * cols, body, request)
    rows = [line.rstrip().ljust(2 * cols) for line in lines[top:]]
    grid = Body(rows, body.line_numbers[top : len(lines)], cols=cols, framed=True)
    as_board = Request(False, request.max_cells, None)
    board = readings.decide([(fields.two_characters(grid, as_board), None)], as_board).cells
    if not np.array_equal(np.flatnonzero(board == MINE), squares):
        raise ContentError(_DISAGREES, list_line)
    return request.board(board, list_line)


def _top_and_width(lines: list[str], squares: list[int], list_line: int) -> tuple[int, int]:
    """Which line is the first row, and how many cells a row has."""
    mined = [row for row, line in enumerate(lines) if "*" in line]
    if sum(line.count("*") for line in lines) != len(squares):
        raise ContentError(_DISAGREES, list_line)
    # The square at which the first row with a mine starts.
    first_start = squares[0] - lines[mined[0]].index("*") // 2 if mined else 0
    if len(mined) > 1:
        last_start = squares[-1] - lines[mined[-1]].rindex("*") // 2
        cols = (last_start - first_start) // (mined[-1] - mined[0])
    elif any(line.endswith(" ") for line in lines):
        cols = min(len(line) for line in lines if line) // 2
    else:
        raise ContentError("its trailing spaces are gone, so its width is unknown", list_line)
    if cols < 1:
        raise ContentError(_DISAGREES, list_line)
    first_written = next(row for row, line in enumerate(lines) if line)
    top = mined[0] - first_start // cols if mined else first_written
    if not 0 <= top < len(lines) or "".join(lines[:top]).strip():
        raise ContentError(_DISAGREES, list_line)
    return top, cols
