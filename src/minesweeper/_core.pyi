from collections.abc import Sequence
from typing import Any, Self, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray
from typing_extensions import disjoint_base

from minesweeper._batch import Batch
from minesweeper._geometry import Geometry
from minesweeper._options import Options
from minesweeper._results import Metrics
from minesweeper._step import Step
from minesweeper._values import (
    Cells,
    Deduction,
    Difficulty,
    FirstClick,
    Grades,
    Hint,
    Judgement,
    Move,
    MoveResult,
    Rule,
    Status,
)

_Start: TypeAlias = Sequence[SupportsIndex] | NDArray[np.integer]
_Totals: TypeAlias = SupportsIndex | ArrayLike
_Game = TypeVar("_Game", bound=CompiledGame)

VERSION: str

def checked_positive(value: SupportsIndex, name: str, high: int = ...) -> int: ...
def checked_index(value: SupportsIndex, name: str, size: int) -> int: ...
def checked_switch(value: object, name: str) -> bool: ...
def checked_cells(cells: ArrayLike, geometry: Geometry | None = None) -> Cells: ...
def checked_board(
    board: ArrayLike, geometry: Geometry | None = None, view: Cells | None = None
) -> Cells: ...
def place_mines(
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    start: _Start | None = None,
    first_click: FirstClick = "safe",
    geometry: Geometry | None = None,
) -> NDArray[np.bool_]: ...
def count_neighbors(
    mask: ArrayLike, *, out: Cells | None = None, geometry: Geometry | None = None
) -> Cells: ...
def generate(
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: _Totals | None = None,
    *,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    start: _Start | ArrayLike | None = None,
    first_click: FirstClick = "safe",
    no_guess: bool = False,
    count: SupportsIndex | None = None,
    out: Cells | None = None,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
    difficulty: Grades | None = None,
) -> Cells: ...

# Whether a call gets one grid or a stack shows in no type, so what depends on that is Any.
def metrics(
    board: ArrayLike,
    *,
    view: ArrayLike | None = None,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> Metrics: ...
def reveal(
    board: ArrayLike,
    view: Cells,
    row: ArrayLike,
    col: ArrayLike,
    *,
    geometry: Geometry | None = None,
) -> int | Any: ...
def one_hot(
    view: ArrayLike,
    *,
    dtype: DTypeLike = "float32",
    out: NDArray[Any] | None = None,
    geometry: Geometry | None = None,
) -> NDArray[Any]: ...
def probabilities(
    view: ArrayLike,
    mines: _Totals | None,
    *,
    out: NDArray[np.floating] | None = None,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> NDArray[np.float64]: ...
def hint(
    view: ArrayLike,
    mines: _Totals,
    *,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> Hint | None: ...
def sample_boards(
    view: ArrayLike,
    mines: _Totals | None,
    *,
    count: SupportsIndex | None = None,
    seed: SupportsIndex | None = None,
    safe: ArrayLike | None = None,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> Cells: ...
def deduce(
    view: ArrayLike,
    mines: _Totals | None,
    *,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> Deduction: ...
def is_solvable(
    board: ArrayLike,
    start: _Start | ArrayLike | None = None,
    *,
    view: ArrayLike | None = None,
    total: bool = True,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> bool | Any: ...
def grade(
    board: ArrayLike,
    start: _Start | ArrayLike | None = None,
    *,
    view: ArrayLike | None = None,
    total: bool = True,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> Difficulty | Any: ...
def explain(
    view: ArrayLike,
    mines: SupportsIndex | None,
    *,
    cells: ArrayLike | None = None,
    geometry: Geometry | None = None,
) -> list[Step]: ...
def judge(
    view: ArrayLike,
    mines: _Totals | None,
    row: SupportsIndex | ArrayLike,
    col: SupportsIndex | ArrayLike,
    *,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> Judgement: ...
def win_chances(
    view: ArrayLike,
    mines: SupportsIndex,
    *,
    cells: ArrayLike | None = None,
    games: SupportsIndex = 1000,
    seed: SupportsIndex | None = None,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> tuple[NDArray[np.float64], bool]: ...
def zini(
    board: ArrayLike, *, threads: SupportsIndex | None = 1, geometry: Geometry | None = None
) -> int | Any: ...
def pencil_puzzle(
    rows: SupportsIndex | None = None,
    cols: SupportsIndex | None = None,
    mines: SupportsIndex | None = None,
    *,
    seed: SupportsIndex | None = None,
    index: SupportsIndex = 0,
    count: SupportsIndex | None = None,
    difficulty: Grades = ("easy", "extreme"),
    total: bool = True,
    threads: SupportsIndex | None = 1,
    geometry: Geometry | None = None,
) -> tuple[Cells, Cells]: ...
def check_simulation(
    record: Options, games: SupportsIndex, start: _Start | None, threads: SupportsIndex | None
) -> tuple[Options, int, tuple[int, int]]: ...
def play_games(
    record: Options,
    games: int,
    start: tuple[int, int],
    outcomes: bool,
    threads: SupportsIndex | None,
) -> tuple[int, dict[str, NDArray[Any]]]: ...

@disjoint_base
class CompiledGeometry:
    def __new__(
        cls,
        rows: SupportsIndex,
        cols: SupportsIndex,
        *,
        neighbors: str | ArrayLike = "king",
        wrap: bool | Sequence[bool] = False,
        holes: ArrayLike | None = None,
    ) -> Self: ...
    def around(self, row: SupportsIndex, col: SupportsIndex) -> list[tuple[int, int]]: ...
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def neighbors(self) -> str | tuple[tuple[int, int], ...] | NDArray[np.int32]: ...
    @property
    def wrap(self) -> tuple[bool, bool]: ...
    @property
    def holes(self) -> NDArray[np.bool_] | None: ...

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
        geometry: Geometry | None = None,
        lives: SupportsIndex = 1,
        difficulty: Grades | None = None,
        start: _Start | None = None,
    ) -> None: ...
    @classmethod
    def from_board(
        cls,
        board: ArrayLike,
        *,
        view: ArrayLike | None = None,
        rule: Rule | None = None,
        seed: SupportsIndex | None = None,
        geometry: Geometry | None = None,
        lives: SupportsIndex = 1,
    ) -> Self: ...
    def reveal(self, row: SupportsIndex, col: SupportsIndex) -> int: ...
    def chord(self, row: SupportsIndex, col: SupportsIndex) -> int: ...
    def flag(self, row: SupportsIndex, col: SupportsIndex, on: bool | None = None) -> bool: ...
    def apply(self, move: tuple[str, SupportsIndex, SupportsIndex] | list[Any]) -> MoveResult: ...
    def undo(self) -> bool: ...
    def reset(
        self, *, seed: SupportsIndex | None = None, index: SupportsIndex | None = None
    ) -> None: ...
    def _copy(self, cls: type[_Game], history: bool) -> _Game: ...
    def redeal(self, board: ArrayLike) -> None: ...
    def hint(self) -> Hint | None: ...
    def probabilities(self) -> NDArray[np.float64]: ...
    def review(self) -> list[Judgement | None]: ...
    def explain(self, *, cells: ArrayLike | None = None) -> list[Step]: ...
    def _snapshot(
        self,
    ) -> tuple[
        Options, tuple[int, int] | None, bool, Cells | None, Cells | None, list[Move], Cells
    ]: ...
    def _restore(
        self,
        record: Options,
        start: _Start | None,
        fixed_board: bool,
        board: Cells | None,
        start_view: Cells | None,
        moves: list[Any],
        view: Cells,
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
    def start_cell(self) -> tuple[int, int] | None: ...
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
    @property
    def difficulty(self) -> Difficulty | tuple[Difficulty, Difficulty] | None: ...
    @property
    def geometry(self) -> Geometry | None: ...
    @property
    def lives(self) -> int: ...
    @property
    def lives_left(self) -> int: ...

def claim_moves(subclass: type[CompiledGame]) -> None: ...

@disjoint_base
class CompiledBatch(Guarded):
    def __init__(
        self,
        size: SupportsIndex,
        rows: SupportsIndex | None = None,
        cols: SupportsIndex | None = None,
        mines: _Totals | None = None,
        *,
        seed: SupportsIndex | None = None,
        index: SupportsIndex = 0,
        first_click: FirstClick = "safe",
        rule: Rule = "cascade",
        no_guess: bool = False,
        threads: SupportsIndex | None = 1,
        geometry: Geometry | None = None,
        difficulty: Grades | None = None,
    ) -> None: ...
    def __len__(self) -> int: ...
    def step(
        self, actions: ArrayLike, *, where: ArrayLike | None = None
    ) -> tuple[NDArray[np.int32], NDArray[np.uint8]]: ...
    def reset(
        self,
        mask: ArrayLike | None = None,
        *,
        seed: SupportsIndex | None = None,
        mines: _Totals | None = None,
    ) -> None: ...
    def load(
        self, boards: ArrayLike, views: ArrayLike | None = None, *, slots: ArrayLike | None = None
    ) -> None: ...
    def _reseed(
        self, seed: SupportsIndex, index: SupportsIndex, mines: _Totals | None = None
    ) -> None: ...
    def _set_mines(self, mines: _Totals, mask: ArrayLike | None = None) -> None: ...
    @property
    def _next_mines(self) -> NDArray[np.int32]: ...
    def _game(self, cls: type[_Game], slot: SupportsIndex) -> _Game: ...
    def _copy(self) -> Self: ...
    def _snapshot(self) -> tuple[Options, int | None, dict[str, NDArray[Any]]]: ...
    def _restore(
        self, record: Options, threads: int | None, arrays: dict[str, NDArray[Any]]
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
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...
    @property
    def geometry(self) -> Geometry | None: ...
    @property
    def mines(self) -> NDArray[np.int32]: ...
    @property
    def safe_left(self) -> NDArray[np.int32]: ...

@disjoint_base
class CompiledEpisodes:
    reward_progress: float
    reward_win: float
    reward_mine: float
    reward_wasted: float
    max_wasted_clicks: int
    max_steps: int
    def __init__(
        self,
        batch: Batch,
        restart: int,
        kept: bool,
        one_hot: bool,
        dtype: DTypeLike,
        action_mask: bool,
    ) -> None: ...
    def observe(self, changed: NDArray[np.bool_] | None = None) -> None: ...
    def step(self, actions: ArrayLike) -> tuple[NDArray[Any], ...]: ...
    @property
    def batch(self) -> Batch: ...
    @property
    def restart(self) -> int: ...
    @property
    def kept(self) -> bool: ...
    @property
    def one_hot(self) -> bool: ...
    @property
    def dtype(self) -> np.dtype[Any]: ...
    @property
    def action_mask(self) -> bool: ...
    @property
    def steps(self) -> NDArray[np.int64]: ...
    @property
    def wasted_clicks(self) -> NDArray[np.int64]: ...
    @property
    def ended(self) -> NDArray[np.bool_]: ...
    @property
    def final_views(self) -> Cells | None: ...
    @property
    def masks(self) -> NDArray[np.int8] | None: ...
    @property
    def planes(self) -> NDArray[Any] | None: ...

def jit_addresses() -> dict[str, int]: ...
def jit_errors() -> dict[str, tuple[int, str]]: ...
