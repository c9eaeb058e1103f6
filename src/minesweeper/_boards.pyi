from collections.abc import Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minesweeper._values import Cells, FirstClick

_Start: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer]

def place_mines(
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    start: _Start | None = None,
    first_click: FirstClick = "safe",
) -> NDArray[np.bool_]: ...
def count_neighbors(mask: ArrayLike, *, out: Cells | None = None) -> Cells: ...
def generate(
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    start: _Start | None = None,
    first_click: FirstClick = "safe",
    no_guess: bool = False,
    count: SupportsIndex | None = None,
    out: Cells | None = None,
    threads: SupportsIndex | None = 1,
) -> Cells: ...
