"""What `minesweeper generate` prints: a board, an empty line, and a list of its mines.

The list gives each mine's "square": its place in reading order, counted from 1. Editors strip and
add blanks, so the list is used to work out the grid's width and its first row.
"""

import re

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.records import PADDING, USE_SIZE, ContentError, Draft, Reading
from minesweeper._render.text import render_text

_SQUARES = re.compile(r"\[(?: *+[0-9]{1,10}+ *+(?:,|(?=\])))*+ *+\]")
_DISAGREES = "the list of mines disagrees with the grid above it"


def is_list(line: str) -> bool:
    """Return whether a line starts like the list of mines."""
    return line.lstrip(PADDING).startswith("[")


def read(draft: Draft) -> Reading:
    """Return the board in a draft whose last line is the list."""
    *above, listed = draft.lines
    if not _SQUARES.fullmatch(listed.strip(PADDING)):
        raise ContentError("expected a list of the mines, such as [ 20, 32, ]")
    draft.request.check(listed.count(","))
    squares = list(map(int, re.findall("[0-9]+", listed)))
    indent = listed[: listed.index("[")]
    lines = [line.removeprefix(indent).upper().replace("X", "*") for line in above]
    if lines and not lines[-1].strip():
        lines.pop()
    if "".join(lines).count("*") != len(squares):
        raise ContentError(_DISAGREES)
    top, cols = _top_and_width(lines, squares)
    if indent and (not squares or len(indent) >= 2 * cols):
        raise ContentError("its blank rows cannot be told from its indent: remove the indent")
    while lines[top].endswith(" ") and not lines[-1]:  # a blank row would have kept its spaces
        lines.pop()
    cells = (len(lines) - top) * cols
    draft.check_padded(cells)
    board = count_neighbors(np.isin(np.arange(1, cells + 1), squares).reshape(-1, cols))
    expected = [""] * top + [row.rstrip() for row in render_text(board).split("\n")]
    if expected != [line.rstrip() for line in lines]:
        raise ContentError(_DISAGREES)
    return draft.request.board(board)


def _top_and_width(lines: list[str], squares: list[int]) -> tuple[int, int]:
    """Return which line is the first row, and how many cells a row has."""
    mined = [row for row, line in enumerate(lines) if "*" in line]
    # The number of cells above the first row with a mine, and then above the last.
    first_start = squares[0] - 1 - lines[mined[0]].index("*") // 2 if mined else 0
    if len(mined) > 1:
        last_start = squares[-1] - 1 - lines[mined[-1]].rindex("*") // 2
        cols = (last_start - first_start) // (mined[-1] - mined[0])
    elif any(line.endswith(" ") for line in lines):  # an editor may not indent a blank row
        cols = min(len(line) for line in lines if (line.strip() if mined else line)) // 2
    else:
        raise ContentError(f"its width is unknown: remove this list, and {USE_SIZE}")
    if cols < 1 or not 0 <= first_start <= cols * min(mined, default=0):
        raise ContentError(_DISAGREES)
    first_written = next(row for row, line in enumerate(lines) if line)
    return (mined[0] - first_start // cols if mined else first_written), cols
