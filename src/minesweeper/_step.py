"""A step of an explanation, and its clues."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from minesweeper._values import public
from minesweeper._wording import Wording

_Cell = tuple[int, int]


@public
class Clue(NamedTuple):
    """What a clue says just before a step: that the `undecided` cells hold so many `mines`.

    `cell` is that of the number, or None for the total of mines. `sign` is +1 if the step counts
    the mines that this clue needs, and -1 if it counts those that it allows. It is 0 in a step
    that no such count proves.
    """

    cell: _Cell | None
    undecided: list[_Cell]
    mines: int
    sign: int


@public
@dataclass(frozen=True)
class Step:
    """Some clues, and all the cells that they decide. `str(step)` is its text for a player.

    `numbers` are the open cells among the clues, and `shown` is what each of them shows. `total`
    says whether the total of mines is a clue too. `clues` has a `Clue` for each number, and then
    one for the total if it is used.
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
        """Return the step's argument in words. `name(row, col)` spells a cell."""
        return Wording(self, name).text()

    def __str__(self) -> str:
        return self.text()
