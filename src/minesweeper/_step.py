"""A step of an explanation, and its clues."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from minesweeper._values import public
from minesweeper._wording import Wording

_Cell = tuple[int, int]


@public
class Clue(NamedTuple):
    """What one clue says just before a step: its `undecided` cells hold `mines` mines.

    `cell` is the (row, col) of the number, or None if the clue is the total of mines. A step is
    proved by adding the clues whose `sign` is +1, and subtracting those whose `sign` is -1. If a
    step has no such proof, every sign is 0.

    >>> ms.explain([[1, ms.HIDDEN, 1, ms.HIDDEN]], None)[0].clues
    [Clue(cell=(0, 0), undecided=[(0, 1)], mines=1, sign=1)]
    """

    cell: _Cell | None
    undecided: list[_Cell]
    mines: int
    sign: int


@public
@dataclass(frozen=True)
class Step:
    """One deduction, from `explain`. `str(step)` is its argument in words.

    - `numbers`: the (row, col) of each open number that it uses.
    - `shown`: what each of those numbers shows.
    - `total`: whether it also uses the total of mines.
    - `safe`, `mines`: the cells that it proves to be safe, and to be mines.
    - `clues`: a `Clue` for each number, and then one for the total if that is used.

    >>> step = ms.explain([[1, ms.HIDDEN, 1, ms.HIDDEN]], None)[-1]
    >>> step.numbers, step.safe
    ([(0, 2)], [(0, 3)])
    """

    numbers: list[_Cell]
    total: bool
    safe: list[_Cell]
    mines: list[_Cell]
    shown: list[int] = field(default_factory=list)
    # Not compared, so that a step from a pickle of version 2, which has none, equals a new one.
    clues: list[Clue] = field(default_factory=list, compare=False)

    def __new__(cls, *fields: Any, **_: Any) -> Self:
        step = super().__new__(cls)
        if len(fields) == 4:  # a pickle of version 2 gives its fields here, and skips __init__
            Step.__init__(step, *fields)
        return step

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_shown" in state:  # version 2
            state = {"shown": list(state["_shown"])}
        vars(self).update(state)

    def text(self, name: Callable[[int, int], str] | None = None) -> str:
        """Return the argument in words. Give a function `name(row, col)` to name cells your way."""
        return Wording(self, name).text()

    def __str__(self) -> str:
        return self.text()
