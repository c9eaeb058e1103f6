"""Reading what `minesweeper generate` prints. Editors strip and add spaces and empty lines, so the
list of squares settles the width and the first row wherever it can."""

import re

import numpy as np

from minesweeper._files.notations import BOARDS
from minesweeper._files.request import Reading, Request
from minesweeper._files.rows import PADDING, Block, rectangle
from minesweeper._files.storage import ContentError
from minesweeper._values import MINE

_MINE_LIST = re.compile(r"\[(?: *+[0-9]{1,10}+ *+(?:,|(?=\])))*+ *+\]")
_DISAGREES = "the list of squares disagrees with the grid"


def read(block: Block, request: Request) -> Reading:
    """Return the board in a block whose last line is the list."""
    above, _, listed = block.text.rpartition("\n")
    first, last = block.lines[0], block.line_at(len(block.text))
    Block.of(above, first).refuse(r"^ *\[", "one board ends here, and a file holds one")
    if not _MINE_LIST.fullmatch(listed.strip(PADDING)):
        raise ContentError("this is not a list of squares, like [ 20, 32, ]", last)
    request.check(max(listed.count(","), above.count("\n") - 1000))
    squares = np.fromstring(listed.strip(f"[]{PADDING}"), np.int64, sep=",") - 1
    indent = listed[: listed.index("[")]
    lines = above.split("\n")
    if all(line.startswith(indent) or not line.strip() for line in lines):
        lines = [line[len(indent) :] for line in lines]
    lines = lines if lines[-1].strip() else lines[:-1]
    grid = _frame(lines, first, squares, last, request)
    board = rectangle(grid, request, 2).read(BOARDS[0], position=False).cells
    if not np.array_equal(np.flatnonzero(board == MINE), squares):
        raise ContentError(_DISAGREES, last)
    return request.board(board, last)


def _frame(
    lines: list[str], first: int, squares: np.ndarray, list_line: int, request: Request
) -> Block:
    """Return just the grid's rows, each at its full width."""
    lines = [line.replace("x", "*").replace("X", "*") for line in lines]
    mined = [row for row, line in enumerate(lines) if "*" in line]
    if sum(line.count("*") for line in lines) != len(squares):
        raise ContentError(_DISAGREES, list_line)
    padded = any(line.endswith(" ") for line in lines)
    top = next((row for row, line in enumerate(lines) if line), 0)
    first_row_start = int(squares[0]) - lines[mined[0]].index("*") // 2 if mined else 0
    if len(mined) > 1:
        last_row_start = int(squares[-1]) - lines[mined[-1]].rindex("*") // 2
        cols = (last_row_start - first_row_start) // (mined[-1] - mined[0])
    elif padded:
        cols = min(len(line) for line in lines if line) // 2
    else:
        raise ContentError("its trailing spaces are gone, so its width is unknown", list_line)
    if mined and cols > 0:
        top = mined[0] - first_row_start // cols
    if cols < 1 or not 0 <= top < len(lines) or "".join(lines[:top]).strip():
        raise ContentError(_DISAGREES, list_line)
    rows = lines[top:]
    while padded and lines[top] and not rows[-1]:
        rows.pop()
    request.check(len(rows) * cols)
    return Block.of("\n".join(line.rstrip().ljust(2 * cols) for line in rows), first + top)
