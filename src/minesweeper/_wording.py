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
        if name is not None and not callable(name):
            raise TypeError(f"name must be a function of (row, col), got {name!r:.40}")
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
            amount = f"{clue.mines} more" if self.has_some(clue) else clue.mines
            sentences.append(f"{self.subject(clue.cell)} allows only {amount} in {shared}")
        if len(self.step.clues) > 2:
            sentences.append(f"that leaves {_mines(len(self.step.mines))} to place elsewhere")
        sentences.append(f"so {self.are_mines()}")
        if self.step.safe:
            rest = "mine satisfies" if _sum(self.allowing) == 1 else "mines satisfy"
            subjects = self.subjects(self.allowing)
            sentences.append(f"the other {rest} {subjects}, so {self.are_safe()}")
        return sentences

    def used_up(self) -> list[str]:
        """The needed mines are all that the other clues allow."""
        if self.allowing[1:]:
            amounts = " + ".join(str(clue.mines) for clue in self.allowing)
            touch = f"each of those cells touches {self.subjects(self.allowing, 'or')}"
            sentences = [f"{touch}, and these have room for only {amounts} mines"]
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
        clues = self.needing + self.allowing
        difference = _sum(self.needing) - _sum(self.allowing)
        added = " + ".join(str(clue.mines) for clue in self.needing) or "0"
        taken = "".join(f" - {clue.mines}" for clue in self.allowing)
        last = f"last {len(self.allowing)}" if self.allowing[1:] else "last"
        action = f"subtract the {last} of these from the rest" if taken else "add these up"
        sentences = [*map(self.needs, clues), f"{action}: {added}{taken} = {difference}"]

        for weight in sorted(set(weights.values()) - {0}, reverse=True):
            cells = self.cells([cell for cell in weights if weights[cell] == weight], "or")
            effect = f"adds {weight} to" if weight > 0 else f"takes {-weight} from"
            sentences.append(f"a mine in {cells} {effect} that result")
        if 0 in weights.values():
            sentences.append("a mine anywhere else cancels out")
        if slack:
            sentences.append(f"the result could be {difference + slack} at most")
        return [*sentences, f"so it comes to {difference} only if {self.outcome()}"]

    # Phrases.

    def needs(self, clue: Clue) -> str:
        if clue.cell is None and len(clue.undecided) > _MOST_NAMED:
            where = f"its {len(clue.undecided)} undecided cells"
        else:
            where = self.cells(clue.undecided)
        among = "among" if clue.undecided[1:] else "in"
        return f"{self.subject(clue.cell)} needs {self.amount(clue)} {among} {where}"

    def has_some(self, clue: Clue) -> bool:
        """Whether some of a number's mines are already found."""
        return clue.cell is not None and self.shown.get(clue.cell, 0) > clue.mines

    def amount(self, clue: Clue) -> str:
        return _mines(clue.mines, "more mine" if self.has_some(clue) else "mine")

    def subject(self, cell: _Cell | None) -> str:
        if cell is None:
            return "the whole board"
        return f"the {self.shown.get(cell, 'number')} at {self.name(*cell)}"

    def subjects(self, clues: list[Clue], conjunction: str = "and") -> str:
        return _listed([self.subject(clue.cell) for clue in clues], conjunction)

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
            return f"{self.are_mines()}, and {self.are_safe()}"
        return self.are_mines() if self.step.mines else self.are_safe()


def _times_held(clues: Iterable[Clue]) -> Counter[_Cell]:
    return Counter(cell for clue in clues for cell in clue.undecided)


def _sum(clues: Iterable[Clue]) -> int:
    return sum(clue.mines for clue in clues)


def _mines(count: int, noun: str = "mine") -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _listed(names: list[str], conjunction: str = "and") -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
