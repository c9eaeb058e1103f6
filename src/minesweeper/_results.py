"""The records that longer calls return."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from minesweeper._values import public, same_fields

_Z = 1.959963984540054  # 95% of a normal distribution lies within this many deviations


@public
@dataclass(frozen=True, slots=True)
class Metrics:
    """How much clicking a board takes. For a stack, each field is an array.

    - `openings`: how many connected groups of zeros it has. One click opens each.
    - `islands`: how many connected groups of numbers it has that touch no zero.
    - `bbbv`: the 3BV, which is the fewest reveals that clear the board. That is one for each
      opening, and one for each cell of an island.

    >>> ms.metrics([[0, 1, 9, 1]]).bbbv
    2
    """

    bbbv: int
    openings: int
    islands: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Metrics):
            return NotImplemented
        return same_fields(
            (self.bbbv, self.openings, self.islands), (other.bbbv, other.openings, other.islands)
        )


@public
@dataclass(frozen=True)
class Simulation:
    """The result of `simulate`: the `wins` out of so many `games`, on the boards of `seed`.

    `win_rate` is a fraction of 1, and `interval` is its 95% Wilson confidence interval.

    With `outcomes=True`, four arrays have an entry for each game. Otherwise they are None. With a
    `policy`, the last two are always None. Comparing two results ignores the arrays.

    - `won`: whether the game was won.
    - `safe_left`: how many safe cells were still hidden when it ended.
    - `guesses`: how many clicks risked a mine, not counting the first click.
    - `stuck_at`: how many safe cells were hidden at the first guess, or 0 without a guess.

    >>> result = ms.simulate(1, 3, 1, games=4, seed=1, start=(0, 1), outcomes=True)
    >>> result.guesses.tolist()  # the middle cell shows a 1, so either end may be the mine
    [1, 1, 1, 1]
    """

    games: int
    wins: int
    win_rate: float = field(init=False)
    interval: tuple[float, float] = field(init=False)
    seed: int
    won: NDArray[np.bool_] | None = field(default=None, compare=False, repr=False)
    safe_left: NDArray[np.int32] | None = field(default=None, compare=False, repr=False)
    guesses: NDArray[np.int32] | None = field(default=None, compare=False, repr=False)
    stuck_at: NDArray[np.int32] | None = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        def lower_bound(count: int) -> float:
            spread = _Z * math.sqrt(count * (self.games - count) / self.games + _Z**2 / 4)
            return (count + _Z**2 / 2 - spread) / (self.games + _Z**2) if count else 0.0

        interval = lower_bound(self.wins), 1 - lower_bound(self.games - self.wins)
        object.__setattr__(self, "win_rate", self.wins / self.games)
        object.__setattr__(self, "interval", interval)
