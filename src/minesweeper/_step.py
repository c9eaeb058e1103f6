"""A step of an explanation, and its sentence."""

from dataclasses import dataclass, field
from typing import Any, Self

from minesweeper._values import public

_MOST_NAMED = 8
_Cell = tuple[int, int]


@public
@dataclass(frozen=True)
class Step:
    """Some clues, and all the cells that they decide. `str(step)` is a sentence for a player.

    `numbers` are the open cells among the clues, and `shown` is what each of them shows. `total`
    says whether the total of mines is a clue too.
    """

    numbers: list[_Cell]
    total: bool
    safe: list[_Cell]
    mines: list[_Cell]
    shown: list[int] = field(default_factory=list)

    def __new__(cls, *fields: Any, **_: Any) -> Self:
        step = super().__new__(cls)
        if len(fields) == 4:  # a pickle of version 2 gives its fields here, and skips __init__
            Step.__init__(step, *fields)
        return step

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_shown" in state:  # version 2
            state = {"shown": list(state["_shown"])}
        vars(self).update(state)

    def __str__(self) -> str:
        names = list(map(str, self.shown)) or ["number"] * len(self.numbers)
        clues = [f"the {name} at {cell}" for name, cell in zip(names, self.numbers, strict=True)]
        mines = _verdict(self.mines, "is a mine", "are mines")
        outcome = " and ".join([*mines, *_verdict(self.safe, "is safe", "are safe")])
        if len(clues) + self.total > 1:
            clues += ["the total of mines"] * self.total
            return f"Taken together, {_listed(clues)} work out only if {outcome}."
        if self.total:
            reason = "Every mine is found" if self.safe else "As many mines are left as cells"
        elif mines:
            reason = f"{clues[0].capitalize()} has just enough hidden cells around it"
        else:
            has = {"0": "touches no mine", "1": "already has its mine"}
            reason = f"{clues[0].capitalize()} {has.get(names[0], 'already has its mines')}"
        return f"{reason}, so {outcome}."


def _verdict(cells: list[_Cell], of_one: str, of_many: str) -> list[str]:
    names = list(map(str, cells[:_MOST_NAMED]))
    if len(cells) > _MOST_NAMED:
        names[-1] = f"{len(cells) - _MOST_NAMED + 1} more cells"
    return [f"{_listed(names)} {of_many if cells[1:] else of_one}"] if cells else []


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
