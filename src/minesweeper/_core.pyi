from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray
from typing_extensions import disjoint_base

from minesweeper._results import Metrics
from minesweeper._values import Cells, FirstClick, Hint, Move, Rule, Status

_Start: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer]
_Game = TypeVar("_Game", bound=CompiledGame)

def checked_positive(value: SupportsIndex, name: str, high: int = ...) -> int: ...
def checked_index(value: SupportsIndex, name: str, size: int) -> int: ...
def checked_cells(cells: ArrayLike) -> Cells: ...
def checked_board(board: ArrayLike) -> Cells: ...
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
def metrics(board: ArrayLike) -> Metrics: ...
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

@disjoint_base
class Guarded: ...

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
    def _copy(self, cls: type[_Game], history: bool) -> _Game: ...
    def _replace(self, other: CompiledGame) -> None: ...
    def _is_protected(self) -> bool: ...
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
