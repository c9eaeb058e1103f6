"""What `minesweeper generate` prints: a board, an empty line, and a list of its mines.

The list numbers the cells in reading order, from 1. The board is built from the list, and must
look like the text above it. Only its size takes work, since editors strip and add blanks.
"""

import re

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.records import PADDING, USE_SIZE, ContentError, Draft, Reading
from minesweeper._render.text import render_text

_LIST = re.compile(r"\[(?: *+[1-9][0-9]{0,9}+ *+(?:,|(?=\])))*+ *+\]")
_DISAGREES = "the list of mines disagrees with the grid above it"


def is_list(line: str) -> bool:
    """Return whether a line starts like the list of mines."""
    return line.lstrip(PADDING).startswith("[")


def read(draft: Draft) -> Reading:
    """Return the board in a draft whose last line is the list."""
    *above, listed = draft.lines
    if not _LIST.fullmatch(listed.strip(PADDING)):
        raise ContentError("expected a list of the mines, such as [ 20, 32, ]")
    draft.request.check(listed.count(","))
    mines = [int(number) - 1 for number in re.findall("[0-9]+", listed)]
    indent = listed[: listed.index("[")]
    lines = [line.removeprefix(indent).upper().replace("X", "*") for line in above]
    if lines and not lines[-1].strip():
        lines.pop()  # the empty line above the list
    if "".join(lines).count("*") != len(mines):
        raise ContentError(_DISAGREES)
    rows, cols = _size(lines, mines)
    if indent and (not mines or len(indent) >= 2 * cols):
        raise ContentError("its blank rows cannot be told from its indent: remove the indent")
    if not lines[-1] and any(line.endswith(" ") for line in lines):  # stripped, or only a margin?
        raise ContentError("an empty line could be a blank row: remove it, or fill it with spaces")
    draft.check_padded(rows * cols)
    board = count_neighbors(np.isin(np.arange(rows * cols), mines).reshape(rows, cols))
    expected = [""] * (len(lines) - rows) + render_text(board).split("\n")
    if list(map(str.rstrip, lines)) != list(map(str.rstrip, expected)):
        raise ContentError(_DISAGREES)
    return draft.request.board(board)


def _size(lines: list[str], mines: list[int]) -> tuple[int, int]:
    """Return `(rows, cols)`. Empty lines at the top are rows only if the list needs them."""
    starred = [row for row, line in enumerate(lines) if "*" in line]
    if len(starred) > 1:  # then the list tells at which cell each of those rows starts
        first_start = mines[0] - lines[starred[0]].index("*") // 2
        last_start = mines[-1] - lines[starred[-1]].rindex("*") // 2
        cols = (last_start - first_start) // (starred[-1] - starred[0])
    else:  # measure the lines, but blank ones only if need be, since they may lack the indent
        measured = list(filter(str.strip if mines else len, lines))
        if not measured or not all(line[-1].isspace() for line in measured):
            raise ContentError(f"its width is unknown: remove this list, and {USE_SIZE}")
        cols = min(map(len, measured)) // 2
    if cols < 1:
        raise ContentError(_DISAGREES)
    top = starred[0] - mines[0] // cols if mines else lines.count("")
    return len(lines) - top, cols
