"""A step of an explanation, and its sentence."""

from typing import NamedTuple

from minesweeper._values import public

_MOST_NAMED = 8
_Cell = tuple[int, int]


class _Fields(NamedTuple):
    numbers: list[_Cell]
    total: bool
    safe: list[_Cell]
    mines: list[_Cell]


@public
class Step(_Fields):
    """Some clues, and all the cells that they decide. `str(step)` is a sentence for a player.

    `numbers` are the open cells among the clues; `total` says whether the total of mines is one.
    """

    _shown: tuple[int, ...] = ()  # what each of `numbers` shows

    def __str__(self) -> str:
        names = self._shown or ["number"] * len(self.numbers)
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
            has: dict[object, str] = {(0,): "touches no mine", (1,): "already has its mine"}
            reason = f"{clues[0].capitalize()} {has.get(self._shown, 'already has its mines')}"
        return f"{reason}, so {outcome}."


def _verdict(cells: list[_Cell], of_one: str, of_many: str) -> list[str]:
    names = list(map(str, cells[:_MOST_NAMED]))
    if len(cells) > _MOST_NAMED:
        names[-1] = f"{len(cells) - _MOST_NAMED + 1} more cells"
    return [f"{_listed(names)} {of_many if cells[1:] else of_one}"] if cells else []


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
