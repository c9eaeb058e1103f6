from numpy.typing import ArrayLike

from minesweeper._results import Metrics

def metrics(board: ArrayLike) -> Metrics: ...
