from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from minesweeper._guard import Guarded
from minesweeper._values import Cells, FirstClick, Rule

@disjoint_base
class CompiledBatch(Guarded):
    def __init__(
        self,
        size: SupportsIndex,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        *,
        seed: SupportsIndex | None = None,
        index: SupportsIndex = 0,
        first_click: FirstClick = "safe",
        rule: Rule = "cascade",
        no_guess: bool = False,
        threads: SupportsIndex | None = 1,
    ) -> None: ...
    def __len__(self) -> int: ...
    def step(self, actions: ArrayLike) -> tuple[NDArray[np.int32], NDArray[np.uint8]]: ...
    def reset(
        self, mask: ArrayLike | None = None, *, seed: SupportsIndex | None = None
    ) -> None: ...
    def _snapshot(self) -> dict[str, Any]: ...
    def _resume(
        self,
        *,
        mines: int,
        seed: int,
        first_click: FirstClick,
        rule: Rule,
        no_guess: bool,
        threads: int | None,
        indices: ArrayLike,
        boards: ArrayLike,
        views: ArrayLike,
    ) -> None: ...
    @property
    def views(self) -> Cells: ...
    @property
    def boards(self) -> Cells: ...
    @property
    def status(self) -> NDArray[np.uint8]: ...
    @property
    def indices(self) -> NDArray[np.uint64]: ...
    @property
    def seed(self) -> int: ...
