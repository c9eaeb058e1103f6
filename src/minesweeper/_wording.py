"""The argument of a step, in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from minesweeper._step import Clue, Step

_MOST_NAMED = 8
_Cell = tuple[int, int]


class Wording:
    """Writes one step. Its clues of sign +1 "need" mines, and those of sign -1 "allow" them."""

    def __init__(self, step: Step, name: Callable[[int, int], str] | None) -> None:
        self.step = step
        self.name = name or (lambda row, col: f"({row}, {col})")
        self.shown = dict(zip(step.numbers, step.shown, strict=False))
        self.needing = [clue for clue in step.clues if clue.sign > 0]
        self.allowing = [clue for clue in step.clues if clue.sign < 0]

    def text(self) -> str:
        if len(self.step.numbers) + self.step.total == 1:
            sentences = [self.one_clue()]
        elif self.needing or self.allowing:
            sentences = self.counting()
        else:
            sentences = self.by_elimination()
        return " ".join(f"{sentence[0].upper()}{sentence[1:]}." for sentence in sentences)

    # The kinds of argument.

    def one_clue(self) -> str:
        if self.step.total:
            reason = "every mine is found" if self.step.safe else "as many mines are left as cells"
            return f"{reason}, so {self.outcome()}"
        (cell,) = self.step.numbers
        if self.step.mines:
            reason = "has just enough hidden cells around it"
        elif self.shown.get(cell) == 0:
            reason = "touches no mine"
        elif self.shown.get(cell) == 1:
            reason = "already has its mine"
        else:
            reason = "already has its mines"
        return f"{self.subject(cell)} {reason}, so {self.outcome()}"

    def by_elimination(self) -> list[str]:
        if not self.step.clues:  # it comes from a pickle of version 2
            subjects = [*map(self.subject, self.step.numbers)]
            subjects += ["the total of mines"] * self.step.total
            return [f"taken together, {_listed(subjects)} work out only if {self.outcome()}"]
        needs = map(self.needs, self.step.clues)
        return [*needs, f"no layout fits all of these unless {self.outcome()}"]

    def counting(self) -> list[str]:
        needed, allowed = _times_held(self.needing), _times_held(self.allowing)
        weights = {cell: needed[cell] - allowed[cell] for cell in sorted(needed | allowed)}
        room = sum(weight for weight in weights.values() if weight > 0)
        slack = room - (_sum(self.needing) - _sum(self.allowing))
        counts_twice = any(needed[cell] > 1 or allowed[cell] > 1 for cell in needed)
        if slack or counts_twice or not needed or not allowed:
            return self.by_weights(weights, slack)
        sentences = [*map(self.needs, self.needing)]
        if self.needing[1:]:
            sentences.append(f"that makes {_sum(self.needing)} different mines")
        return sentences + (self.overflow(needed) if self.step.mines else self.used_up())

    def overflow(self, needed: Counter[_Cell]) -> list[str]:
        """The needed mines do not all fit in the cells that the other clues hold."""
        sentences = []
        for clue in self.allowing:
            shared = self.cells([cell for cell in clue.undecided if cell in needed])
            sentences.append(f"{self.subject(clue.cell)} allows only {clue.mines} in {shared}")
        if len(self.step.clues) > 2:
            sentences.append(f"that leaves {_mines(len(self.step.mines))} to place elsewhere")
        sentences.append(f"so {self.are_mines()}")
        if self.step.safe:
            rest = "mine" if _sum(self.allowing) == 1 else "mines"
            subjects = self.subjects(self.allowing)
            verb = "satisfies" if rest == "mine" else "satisfy"
            sentences.append(f"the other {rest} {verb} {subjects}, so {self.are_safe()}")
        return sentences

    def used_up(self) -> list[str]:
        """The needed mines are all that the other clues allow."""
        if self.allowing[1:]:
            amounts = " + ".join(str(clue.mines) for clue in self.allowing)
            touch = f"each of those cells touches one of {self.subjects(self.allowing)}"
            sentences = [f"{touch}, which allow only {amounts} mines"]
        elif self.allowing[0].cell is None:
            left = _mines(self.allowing[0].mines)
            sentences = [f"the whole board has only {left} left"]
        else:
            (clue,) = self.allowing
            touch = f"{self.subject(clue.cell)} touches all of those cells"
            sentences = [f"{touch}, and allows only {self.amount(clue)}"]
        return [*sentences, f"so {self.are_safe()}"]

    def by_weights(self, weights: dict[_Cell, int], slack: int) -> list[str]:
        """The general case, in which a mine may count for several clues of one sign."""
        needed, allowed = _sum(self.needing), _sum(self.allowing)
        sentences = self.tally(self.needing, "first") + self.tally(self.allowing, "second")
        gains = self.effects({cell: n for cell, n in weights.items() if n > 0})
        losses = self.effects({cell: -n for cell, n in weights.items() if n < 0})
        if not gains:
            sentences.append("every mine adds at least as much to the second count as to the first")
            sentences.append(f"the second gains on the first from a mine in {losses}")
            sentences.append(f"it must end {_lead(allowed - needed)}, so {self.outcome()}")
            return sentences
        lead = needed - allowed
        sentences.append(f"the first count must end {_lead(lead)}")
        sentences.append(f"it gains on the second only from a mine in {gains}")
        if losses:
            sentences.append(f"it falls back with a mine in {losses}")
        spare = f"only {slack}" if slack else "nothing"
        return [*sentences, f"that leaves {spare} to spare, so {self.outcome()}"]

    # Phrases.

    def tally(self, clues: list[Clue], which: str) -> list[str]:
        if not clues:
            return [f"the {which} count is 0"]
        if len(clues) == 1:
            return [f"{self.needs(clues[0])}: call that the {which} count"]
        amounts = " + ".join(str(clue.mines) for clue in clues)
        return [
            *map(self.needs, clues),
            f"add these for the {which} count: {amounts} = {_sum(clues)}",
        ]

    def effects(self, weights: dict[_Cell, int]) -> str:
        parts = []
        for amount in sorted(set(weights.values())):
            cells = self.cells([cell for cell in weights if weights[cell] == amount], "or")
            parts.append(f"{cells} (by {amount})")
        return ", or in ".join(parts)

    def needs(self, clue: Clue) -> str:
        if clue.cell is None and len(clue.undecided) > _MOST_NAMED:
            where = f"its {len(clue.undecided)} undecided cells"
        else:
            where = self.cells(clue.undecided)
        among = "among" if clue.undecided[1:] else "in"
        return f"{self.subject(clue.cell)} needs {self.amount(clue)} {among} {where}"

    def amount(self, clue: Clue) -> str:
        has_some = clue.cell is not None and self.shown.get(clue.cell, 0) > clue.mines
        return _mines(clue.mines, "more mine" if has_some else "mine")

    def subject(self, cell: _Cell | None) -> str:
        if cell is None:
            return "the whole board"
        return f"the {self.shown.get(cell, 'number')} at {self.name(*cell)}"

    def subjects(self, clues: list[Clue]) -> str:
        return _listed([self.subject(clue.cell) for clue in clues])

    def cells(self, cells: list[_Cell], conjunction: str = "and") -> str:
        names = [str(self.name(*cell)) for cell in cells[:_MOST_NAMED]]
        if len(cells) > _MOST_NAMED:
            names[-1] = f"{len(cells) - _MOST_NAMED + 1} more cells"
        return _listed(names, conjunction)

    def are_mines(self) -> str:
        mines = self.step.mines
        return f"{self.cells(mines)} {'are mines' if mines[1:] else 'is a mine'}"

    def are_safe(self) -> str:
        safe = self.step.safe
        return f"{self.cells(safe)} {'are safe' if safe[1:] else 'is safe'}"

    def outcome(self) -> str:
        if self.step.mines and self.step.safe:
            return f"{self.are_mines()} and {self.are_safe()}"
        return self.are_mines() if self.step.mines else self.are_safe()


def _times_held(clues: Iterable[Clue]) -> Counter[_Cell]:
    return Counter(cell for clue in clues for cell in clue.undecided)


def _sum(clues: Iterable[Clue]) -> int:
    return sum(clue.mines for clue in clues)


def _mines(count: int, noun: str = "mine") -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _lead(lead: int) -> str:
    if lead == 0:
        return "level with the other"
    return f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}"


def _listed(names: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
