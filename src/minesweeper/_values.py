"""The plain values that calls take and return."""

from enum import IntEnum
from typing import Any, Final, Literal, NamedTuple, TypeAlias

import numpy as np

Cells: TypeAlias = np.ndarray[tuple[Any, ...], np.dtype[np.uint8]]
FirstClick: TypeAlias = Literal["any", "safe", "opening"]
Rule: TypeAlias = Literal["cascade", "local"]
Move: TypeAlias = tuple[Literal["reveal", "flag", "chord"], int, int]

MINE: Final = 9
HIDDEN: Final = 10
FLAG: Final = 11


class Level(NamedTuple):
    """A board size and a mine count. `Game(*level)` plays it."""

    rows: int
    cols: int
    mines: int


BEGINNER: Final = Level(9, 9, 10)
INTERMEDIATE: Final = Level(16, 16, 40)
EXPERT: Final = Level(16, 30, 99)


class Status(IntEnum):
    """How a game stands."""

    PLAYING = 0
    WON = 1
    LOST = 2


class Hint(NamedTuple):
    """A cell to open, and its chance of holding a mine."""

    row: int
    col: int
    risk: float


class TooHardError(RuntimeError):
    """The solver reached its work limit, which counts steps and not seconds."""


# Pickles name the public home, so that these are free to move.
for _public in (Level, Status, Hint, TooHardError):
    _public.__module__ = "minesweeper"
