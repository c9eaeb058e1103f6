"""Boards and views as text."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from minesweeper._core import checked_cells
from minesweeper._ruled import geometry_of
from minesweeper._values import public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from minesweeper._geometry import Geometry
    from minesweeper._values import Cells

SYMBOLS = b"012345678*?F~o"  # by cell code


def spell(cells: Cells, symbols: bytes = SYMBOLS, width: int = 1) -> str:
    """Return a line for each row, with each cell's symbol padded to `width`."""
    rows, cols = cells.shape
    lines = np.full((rows, cols * width + 1), ord(" "), np.uint8)
    lines[:, :-1:width] = np.frombuffer(symbols, np.uint8)[cells]
    lines[:, -1] = ord("\n")
    return lines.tobytes()[:-1].decode()


def is_hexagonal(geometry: Geometry | None) -> bool:
    """Return whether odd rows are drawn half a cell to the right."""
    neighbors = None if geometry is None else geometry.neighbors
    return isinstance(neighbors, str) and neighbors == "hex"


def print_out(cells: Cells, geometry: Geometry | None) -> str:
    """As `render_text`, for cells that need no check."""
    text = spell(cells, SYMBOLS.replace(b"0", b" "), width=2)
    if not is_hexagonal(geometry):
        return text
    lines = text.split("\n")
    lines[1::2] = [" " + line[:-1] for line in lines[1::2]]
    return "\n".join(lines)


@public
def render_text(cells: ArrayLike, *, geometry: Geometry | None = None) -> str:
    """Return a board or a view as lines of two characters a cell, with no final newline.

    A mine is `*`, a hidden cell `?`, a flag `F`, a hole `~`, `SAFE` `o`, and a zero is blank.
    """
    geometry = geometry_of(cells=cells) if geometry is None else geometry
    return print_out(checked_cells(cells, geometry), geometry)
