"""Boards and views as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from minesweeper._core import checked_cells
from minesweeper._values import public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from minesweeper._values import Cells

SYMBOLS = b"012345678*?F"  # by cell code


def spell(cells: Cells, symbols: bytes = SYMBOLS, width: int = 1) -> str:
    """Return a line for each row, with each cell's symbol padded to `width`."""
    rows, cols = cells.shape
    lines = np.full((rows, cols * width + 1), ord(" "), np.uint8)
    lines[:, :-1:width] = np.frombuffer(symbols, np.uint8)[cells]
    lines[:, -1] = ord("\n")
    return lines.tobytes()[:-1].decode()


@public
def render_text(cells: ArrayLike) -> str:
    """Return a board or a view as lines of two characters a cell, with no final newline.

    A mine is `*`, a hidden cell `?`, a flag `F`, and a zero is blank.
    """
    return spell(checked_cells(cells), SYMBOLS.replace(b"0", b" "), width=2)
