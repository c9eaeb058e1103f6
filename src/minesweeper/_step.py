"""A step of an explanation, and its clues."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self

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
@dataclass(frozen=True, eq=False)
class Step(tuple[Any, ...]):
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
    clues: list[Clue] = field(default_factory=list)

    # Version 2 pickled a step as a tuple of its first four fields. Protocols 0 and 1 can rebuild
    # that only as a tuple, so a step is one.
    def __new__(cls, numbers: Any, total: Any, safe: Any, mines: Any, *_: Any, **__: Any) -> Self:
        return super().__new__(cls, (numbers, total, safe, mines))

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self)

    if not TYPE_CHECKING:  # or a type checker would allow any attribute

        def __getattr__(self, name: str) -> Any:
            """Give a step from a pickle of version 2 its fields, since unpickling sets none."""
            if name in self.__dataclass_fields__ and "numbers" not in vars(self):
                Step.__init__(self, *self, shown=list(vars(self).pop("_shown", [])))
            return object.__getattribute__(self, name)

    def text(self, name: Callable[[int, int], str] | None = None) -> str:
        """Return the argument in words. Give a function `name(row, col)` to name cells your way."""
        return Wording(self, name).text()

    def __str__(self) -> str:
        return self.text()
