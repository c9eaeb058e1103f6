"""The data types that all the readers use."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from minesweeper._core import checked_positive
from minesweeper._values import Cells

PADDING = ' \t,;"'
USE_SYMBOLS = "say what it means with symbols= (--symbols on the command line)"
USE_SIZE = "give the size on a first line, as `rows cols`, indented like the grid"
_OURS = "012345678*?F."
EMOJI_STYLE = "\ufe0f"  # which some writers add and others leave out


class Stage(IntEnum):
    """How far an attempt to read a text got. If all fail, the one that got furthest is reported."""

    SPLIT = 0
    FIT = 1
    TOO_LARGE = 2


class ContentError(ValueError):
    """What is wrong in a file, and on which line if it has lines."""

    def __init__(self, cause: str, line: int | None = None, stage: Stage = Stage.SPLIT) -> None:
        super().__init__(cause)
        self.line, self.stage = line, stage

    def detached(self) -> Self:
        """Return a copy without the traceback and the context, which keep the whole text alive."""
        return type(self)(str(self), self.line, self.stage)


class Reading(NamedTuple):
    """A board or a view, with the total of mines if the file states it."""

    cells: Cells
    mines: int | None = None


class Request:
    """The arguments of a load function. `position` is true for `load_position`."""

    def __init__(self, position: bool, max_cells: int, symbols: Mapping[str, str] | None) -> None:
        self.position, self.max_cells = position, checked_positive(max_cells, "max_cells")
        if symbols is not None and not isinstance(symbols, Mapping):
            raise TypeError(f"symbols must be a dict, such as {{'x': '?'}}, got {symbols!r:.40}")
        self.symbols: dict[str, str] = {}
        for theirs, ours in (symbols or {}).items():
            given = f"{theirs!r:.40}: {ours!r:.40}"
            if not isinstance(theirs, str) or not isinstance(ours, str):
                raise TypeError(f"symbols must map strings to strings, got {given}")
            if ours not in set(_OURS) or "\n" in theirs or theirs == EMOJI_STYLE:
                raise ValueError(f"symbols must map a cell to one of '{_OURS}', got {given}")
            self.symbols[theirs.replace(EMOJI_STYLE, "")] = ours
        longest_first = sorted(filter(None, self.symbols), key=len, reverse=True)
        self._theirs = re.compile("|".join(map(re.escape, longest_first)))

    def respell(self, line: str) -> str:
        """Return a line with the caller's `symbols` replaced by the standard ones."""
        if not self._theirs.pattern:
            return line
        return self._theirs.sub(lambda found: self.symbols[found[0]], line)

    def check(self, cells: int) -> None:
        """Refuse more cells than `max_cells`. Call it before allocating them."""
        if cells > self.max_cells:
            cause = f"it has at least {cells} cells, more than max_cells={self.max_cells}"
            raise ContentError(cause, stage=Stage.TOO_LARGE)

    def board(self, board: Cells) -> Reading:
        """Return a board as a `Reading`, or raise an error if a position was asked for."""
        if self.position:
            raise ContentError("it holds a board, not a position: use load_board")
        return Reading(board)


@dataclass(frozen=True)
class Body:
    """Lines that may hold a grid, and what is known of it.

    Each stage of the text reader takes a body and yields new ones. The final form is called a
    table: its lines are equally long, and each cell is one ASCII character, in upper case.
    """

    request: Request
    lines: list[str]
    line_numbers: Sequence[int]
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    blank: str = " "  # the symbol that a blank cell stands for
    titled: bool = False
    framed: bool = False  # its edges are marked, so every blank inside is a cell
    stripped: bool = False  # it may have lost blanks at its edges

    @classmethod
    def of(cls, text: str, request: Request) -> Self:
        """Return the lines of a whole file."""
        request.check(text.count("\n") // 4)  # before each line costs memory
        lines = text.split("\n")
        return cls(request, lines, range(1, len(lines) + 1))

    @cached_property
    def indent(self) -> int:
        """How many blanks start every line that has a symbol."""
        filled = filter(str.strip, self.lines)
        return min((len(line) - len(line.lstrip(" ")) for line in filled), default=0)

    def part(self, start: int, stop: int | None = None) -> Self:
        """Return a slice of the lines."""
        kept = slice(start, stop)
        return replace(self, lines=self.lines[kept], line_numbers=self.line_numbers[kept])

    def filled(self, padding: str = PADDING) -> range:
        """Return the range of the lines, leaving out those at either end that are only padding."""
        places = range(len(self.lines))
        first = next((at for at in places if self.lines[at].strip(padding)), 0)
        last = next((at for at in reversed(places) if self.lines[at].strip(padding)), -1)
        return range(first, last + 1)

    def trimmed(self, padding: str = PADDING) -> Self:
        """Return the body without the lines at either end that are only padding."""
        filled = self.filled(padding)
        return self.part(filled.start, filled.stop)

    def check_padded(self, cells: int) -> None:
        """Refuse a size far larger than the text, since padding to it would cost too much."""
        self.request.check(cells)
        if cells > 4096 + 64 * sum(len(line) + 1 for line in self.lines):
            cause = f"the grid should have {cells} cells, but nearly all of them are missing"
            raise ContentError(cause, self.line_numbers[0])

    def table(self) -> Self:
        """Drop empty lines at both ends, and refuse lines that differ in length."""
        body = self.trimmed("")
        if not body.lines:
            raise ContentError("it holds no grid")
        for line, number in zip(body.lines, body.line_numbers, strict=True):
            if len(line) != len(body.lines[0]):
                cause = f"this row has {len(line)} cells, but the first has {len(body.lines[0])}"
                raise ContentError(cause if line else "an empty line splits the grid", number)
        return body

    def check_size(self) -> None:
        """Refuse a table whose size differs from what its header or labels give."""
        rows, cols = len(self.lines), len(self.lines[0])
        if (self.rows or rows, self.cols or cols) != (rows, cols):
            stated = f"{self.rows or rows} rows of {self.cols or cols} cells"
            cause = f"the header or labels give {stated}, but the grid has {rows} rows of {cols}"
            raise ContentError(cause, max(1, self.line_numbers[0] - 1), Stage.FIT)

    @cached_property
    def symbols(self) -> Cells:
        """A table's characters, as an array."""
        text = "".join(self.lines).replace(" ", self.blank)
        return np.frombuffer(text.encode(), np.uint8).reshape(len(self.lines), -1)
