"""Reading what `minesweeper generate` prints. Editors strip and add spaces and empty lines, so the
list of squares settles the width and the first row wherever it can."""

import re

import numpy as np

from minesweeper._files.grids import PADDING, Block, two_characters
from minesweeper._files.storage import ContentError, check_cells
from minesweeper._values import MINE, Cells

_MINE_LIST = re.compile(r"\[(?: *+[0-9]{1,10}+ *+(?:,|(?=\])))*+ *+\]")
_DISAGREES = "the list of squares disagrees with the grid"


def read(block: Block, max_cells: int) -> Cells:
    """Return the board in a block whose last line is the list."""
    *lines, listed = block.lines
    last = block.first + len(lines)
    Block(lines, block.first).refuse(r"^ *\[", "one board ends here, and a file holds one")
    if not _MINE_LIST.fullmatch(listed := listed.strip(PADDING)):
        raise ContentError("this is not a list of squares, like [ 20, 32, ]", last)
    check_cells(listed.count(","), max_cells)
    squares = np.fromstring(listed.strip("[], "), np.int64, sep=",") - 1
    lines = lines[:-1] if lines and not lines[-1].strip() else lines
    board = two_characters(_frame(Block(lines, block.first), squares, last, max_cells)).as_board()
    if not np.array_equal(np.flatnonzero(board == MINE), squares):
        raise ContentError(_DISAGREES, last)
    return board


def _frame(block: Block, squares: np.ndarray, list_line: int, max_cells: int) -> Block:
    """Return just the grid's rows, each at its full width."""
    lines = [line.replace("x", "*").replace("X", "*") for line in block.lines]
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
    rows = Block(lines[top:], block.first + top)
    if padded and lines[top]:
        rows = rows.without(lambda line: not line)
    check_cells(len(rows.lines) * cols, max_cells)
    return Block([line.rstrip().ljust(2 * cols) for line in rows.lines], rows.first)
