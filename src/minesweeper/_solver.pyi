from typing import SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from minesweeper._boards import _Start
from minesweeper._values import Cells, FirstClick, Hint

def probabilities(view: ArrayLike, mines: SupportsIndex) -> NDArray[np.float64]: ...
def hint(view: ArrayLike, mines: SupportsIndex) -> Hint | None: ...
def sample_boards(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    count: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
) -> Cells: ...
def is_solvable(board: ArrayLike, start: _Start) -> bool: ...
def check_simulation(
    rows: SupportsIndex | None,
    cols: SupportsIndex | None,
    mines: SupportsIndex | None,
    games: SupportsIndex,
    seed: SupportsIndex | None,
    index: SupportsIndex,
    first_click: FirstClick,
    threads: SupportsIndex | None,
) -> tuple[tuple[int, int, int], int, int, int]: ...
def count_wins(
    level: tuple[int, int, int],
    games: int,
    seed: int,
    index: int,
    first_click: FirstClick,
    threads: SupportsIndex | None,
) -> int: ...
