from numpy.typing import ArrayLike

from minesweeper._values import Cells

def checked_cells(cells: ArrayLike) -> Cells: ...
