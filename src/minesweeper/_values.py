"""The plain values that calls take and return."""

from collections.abc import Sequence
from enum import IntEnum, StrEnum, auto
from types import FunctionType
from typing import Any, Final, Literal, NamedTuple, TypeAlias, TypeVar

import numpy as np

Cells: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[np.uint8]]
FirstClick: TypeAlias = Literal["any", "safe", "opening"]
Rule: TypeAlias = Literal["cascade", "local", "single"]
Move: TypeAlias = tuple[Literal["reveal", "flag", "chord"], int, int]
_Thing = TypeVar("_Thing")

MINE: Final = 9
HIDDEN: Final = 10
FLAG: Final = 11
VOID: Final = 12
SAFE: Final = 13


def public(thing: _Thing) -> _Thing:
    """Let pickles name a function or a class by its public home, so that files are free to move."""
    members = vars(thing).values() if isinstance(thing, type) else ()
    methods = [one for one in members if isinstance(one, FunctionType)]
    for one in thing, *(method for method in methods if method.__module__ == thing.__module__):
        one.__module__ = "minesweeper"
    return thing


def same_fields(ours: tuple[Any, ...], theirs: tuple[Any, ...]) -> bool:
    """Compare two records whose fields may be arrays."""
    return len(ours) == len(theirs) and all(map(_same, ours, theirs))


def _same(one: Any, other: Any) -> bool:
    if np.shape(one) != np.shape(other):
        return False
    both_nan = (one != one) & (other != other)  # an unknown risk equals another
    return bool(np.all((one == other) | both_nan))


@public
class Level(NamedTuple):
    """A size and a number of mines, as a named tuple.

    >>> ms.Game(*ms.Level(rows=5, cols=8, mines=6)).view.shape
    (5, 8)
    """

    rows: int
    cols: int
    mines: int


BEGINNER: Final = Level(9, 9, 10)
INTERMEDIATE: Final = Level(16, 16, 40)
EXPERT: Final = Level(16, 30, 99)


@public
class Status(IntEnum):
    """How a game stands: `PLAYING` (0), `WON` (1) or `LOST` (2).

    >>> ms.Game().status
    <Status.PLAYING: 0>
    """

    PLAYING = 0
    WON = 1
    LOST = 2


@public
class Effect(StrEnum):
    """What a move did. Each member is also a string: its name in lower case.

    If several fit, you get the first. These mean that nothing changed:

    - `GAME_OVER`: the game had already ended.
    - `HOLE`: the cell is a hole.
    - `ALREADY_OPEN`: an open cell cannot be revealed or flagged.
    - `UNDER_FLAG`: a flagged cell cannot be revealed.
    - `NOT_A_NUMBER`: a chord needs a cell that shows 0 to 8.
    - `WRONG_FLAG_COUNT`: a chord needs as many flags around it as its number.
    - `NOTHING_TO_OPEN`: a chord needs a hidden neighbour.

    These mean that the game changed:

    - `HIT_MINE`: a mine was opened. `Game.status` says whether the player survived.
    - `OPENED`: only safe cells were opened.
    - `FLAGGED`, `UNFLAGGED`: a flag was set, or cleared.

    >>> ms.Game().apply(("flag", 0, 0)).effect
    <Effect.FLAGGED: 'flagged'>
    """

    GAME_OVER = auto()
    HOLE = auto()
    ALREADY_OPEN = auto()
    UNDER_FLAG = auto()
    NOT_A_NUMBER = auto()
    WRONG_FLAG_COUNT = auto()
    NOTHING_TO_OPEN = auto()
    HIT_MINE = auto()
    OPENED = auto()
    FLAGGED = auto()
    UNFLAGGED = auto()


@public
class MoveResult(NamedTuple):
    """What `Game.apply` did: its `Effect`, and the cells that changed.

    Each of the `waves` is a sorted list of (row, col, code). The first has the cell that was
    clicked, or the neighbours that a chord opened. The next has what their zeros opened, and so on.

    >>> ms.Game.from_board([[9, 1, 0]]).apply(("reveal", 0, 2))
    MoveResult(effect=<Effect.OPENED: 'opened'>, waves=[[(0, 2, 0)], [(0, 1, 1)]])
    """

    effect: Effect
    waves: list[list[tuple[int, int, int]]]


@public
class Difficulty(IntEnum):
    """How many clues must be considered at once. A clue is an open number, or the total of mines.

    - `EASY` (1), `MEDIUM` (2), `HARD` (3): at most that many clues.
    - `EXTREME` (4): any number of clues.
    - `GUESS` (5): logic is not enough.

    >>> ms.grade([[9, 1, 0], [1, 1, 0]], (0, 2))
    <Difficulty.GUESS: 5>
    """

    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXTREME = 4
    GUESS = 5


Grade: TypeAlias = int | Literal["easy", "medium", "hard", "extreme"]
Grades: TypeAlias = Grade | Sequence[Grade]


@public
class Hint(NamedTuple):
    """A cell to open, and its chance of holding a mine. For a stack, each field is an array.

    >>> row, col, risk = ms.Game().hint()
    >>> risk  # the first click is protected
    0.0
    """

    row: int
    col: int
    risk: float

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other) if isinstance(other, tuple) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


@public
class Deduction(NamedTuple):
    """All that a view proves, as two uint8 grids. For a stack of views, each is a stack.

    - `cells`: the view, with `MINE` or `SAFE` in each hidden or flagged cell that is certain.
    - `difficulty`: for each certain cell, the lowest `Difficulty` that proves it. The other hidden
      or flagged cells have `GUESS`. Open cells and holes have 0.

    >>> cells, difficulty = ms.deduce([[1, ms.HIDDEN, ms.HIDDEN]], None)
    >>> cells.tolist(), difficulty.tolist()
    ([[1, 9, 10]], [[0, 1, 5]])
    """

    cells: Cells
    difficulty: Cells

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other) if isinstance(other, tuple) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


@public
class Verdict(IntEnum):
    """What the player could know about a cell before opening it.

    - `PROVEN` (0): it had to be safe.
    - `FORCED_GUESS` (1): it was uncertain, and no cell was certainly safe.
    - `NEEDLESS_GUESS` (2): it was uncertain, and another cell was certainly safe.
    - `BLUNDER` (3): it had to be a mine.
    - `WASTED` (4): it was open, flagged or a hole, so the move did nothing.

    >>> ms.judge([[ms.HIDDEN, 1, ms.HIDDEN]], 1, 0, 0).verdict
    <Verdict.FORCED_GUESS: 1>
    """

    PROVEN = 0
    FORCED_GUESS = 1
    NEEDLESS_GUESS = 2
    BLUNDER = 3
    WASTED = 4


@public
class Judgement(NamedTuple):
    """How good a move was. For a stack, each field is an array.

    - `verdict`: a `Verdict`.
    - `risk`: the chance that the cell held a mine, or 0 for a wasted move.
    - `least_risk`: the lowest risk among the hidden and flagged cells, or 1 if there are none.
    - `difficulty`: how hard it was to prove the cell safe, or a mine. For a needless guess, how
      hard it was to find the easiest safe cell. For a forced guess or a wasted move, `GUESS`.

    >>> judgement = ms.judge([[ms.HIDDEN, 1, ms.HIDDEN, ms.HIDDEN]], 1, 0, 0)
    >>> judgement.verdict.name, judgement.risk, judgement.least_risk
    ('NEEDLESS_GUESS', 0.5, 0.0)
    """

    verdict: Verdict
    risk: float
    least_risk: float
    difficulty: Difficulty

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other) if isinstance(other, tuple) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


@public
class TooHardError(RuntimeError):
    """The solver reached its work limit, or a search found no board of the kind that you asked for.

    It is a RuntimeError. The limit counts work and not seconds, so it is the same on every machine.

    >>> try:
    ...     ms.pencil_puzzle(2, 2, 1, seed=1, difficulty="extreme")
    ... except ms.TooHardError:
    ...     print("no such puzzle")
    no such puzzle
    """
