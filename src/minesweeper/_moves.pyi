from typing import Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from minesweeper._guard import Guarded
from minesweeper._values import Cells, FirstClick, Move, Rule, Status

@disjoint_base
class CompiledGame(Guarded):
    def __init__(
        self,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: SupportsIndex | None = None,
        *,
        seed: SupportsIndex | None = None,
        index: SupportsIndex = 0,
        first_click: FirstClick = "safe",
        rule: Rule = "cascade",
        no_guess: bool = False,
    ) -> None: ...
    @classmethod
    def from_board(
        cls,
        board: ArrayLike,
        *,
        view: ArrayLike | None = None,
        rule: Rule = "cascade",
        seed: SupportsIndex | None = None,
    ) -> Self: ...
    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> int: ...
    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int: ...
    def flag(self, row: SupportsIndex, col: SupportsIndex, on: bool | None = None) -> bool: ...
    def undo(self) -> bool: ...
    def reset(
        self, *, seed: SupportsIndex | None = None, index: SupportsIndex | None = None
    ) -> None: ...
    def _copy(self, history: bool) -> Self: ...
    def _origin(self) -> tuple[bool, Cells | None]: ...
    def _resume(
        self,
        board: Cells | None,
        view: Cells | None,
        *,
        fixed_board: bool,
        rows: int,
        cols: int,
        mines: int,
        seed: int,
        index: int,
        first_click: FirstClick,
        rule: Rule,
        no_guess: bool,
    ) -> None: ...
    @property
    def view(self) -> Cells: ...
    @property
    def board(self) -> Cells | None: ...
    @property
    def changed(self) -> NDArray[np.intp]: ...
    @property
    def moves(self) -> list[Move]: ...
    @property
    def status(self) -> Status: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def mines(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def index(self) -> int: ...
    @property
    def first_click(self) -> FirstClick: ...
    @property
    def rule(self) -> Rule: ...
    @property
    def mines_left(self) -> int: ...
    @property
    def safe_left(self) -> int: ...
    @property
    def no_guess(self) -> bool: ...

def claim_moves(subclass: type[CompiledGame]) -> None: ...
