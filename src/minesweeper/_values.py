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
    """A board size and a mine count. `Game(*level)` plays it."""

    rows: int
    cols: int
    mines: int


BEGINNER: Final = Level(9, 9, 10)
INTERMEDIATE: Final = Level(16, 16, 40)
EXPERT: Final = Level(16, 30, 99)


@public
class Status(IntEnum):
    """How a game stands."""

    PLAYING = 0
    WON = 1
    LOST = 2


@public
class Effect(StrEnum):
    """What a move did: the first of these that is true. Those before HIT_MINE changed nothing."""

    GAME_OVER = auto()  # it came after the end
    HOLE = auto()
    ALREADY_OPEN = auto()  # a reveal or a flag on an open cell
    UNDER_FLAG = auto()  # a reveal on a flagged cell
    NOT_A_NUMBER = auto()  # a chord on a cell that does not show 0 to 8
    WRONG_FLAG_COUNT = auto()  # a chord with too few or too many flags around it
    NOTHING_TO_OPEN = auto()  # a chord with no hidden neighbour
    HIT_MINE = auto()  # whether or not a life is left
    OPENED = auto()
    FLAGGED = auto()
    UNFLAGGED = auto()


@public
class MoveResult(NamedTuple):
    """What `Game.apply` did. `waves` has each changed (row, col, code), as a cascade spreads."""

    effect: Effect
    waves: list[list[tuple[int, int, int]]]


@public
class Difficulty(IntEnum):
    """How many clues a step may need together. A clue is an open number, or the total of mines."""

    EASY = 1
    MEDIUM = 2
    HARD = 3
    EXTREME = 4  # any number
    GUESS = 5  # no steps suffice


Grade: TypeAlias = int | Literal["easy", "medium", "hard", "extreme"]
Grades: TypeAlias = Grade | Sequence[Grade]


@public
class Hint(NamedTuple):
    """A cell to open, and its chance of holding a mine. For a stack, each field is an array."""

    row: int
    col: int
    risk: float

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other) if isinstance(other, tuple) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


@public
class Deduction(NamedTuple):
    """All that a view proves. For a stack of views, each field is a stack."""

    cells: Cells  # the view, with MINE or SAFE in each closed cell that is proved
    difficulty: Cells  # of each proved cell; GUESS for another closed cell, and 0 for the rest

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other) if isinstance(other, tuple) else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other


@public
class Verdict(IntEnum):
    """What the player could know about a cell before opening it."""

    PROVEN = 0  # it is certainly safe
    FORCED_GUESS = 1  # it is uncertain, and no cell is certainly safe
    NEEDLESS_GUESS = 2  # it is uncertain, although some cell is certainly safe
    BLUNDER = 3  # it is certainly a mine
    WASTED = 4  # it is open, flagged or a hole, so the move does nothing


@public
class Judgement(NamedTuple):
    """How good a move is. For a stack, each field is an array.

    `risk` is the cell's chance of a mine, and `least_risk` the lowest of any hidden or flagged cell.
    `difficulty` is that of proving the cell, or for a needless guess, the easiest safe cell.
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
    """The solver reached its work limit, which counts steps and not seconds."""
