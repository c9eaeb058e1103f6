"""The data types that all the readers use."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

import numpy as np

from minesweeper._core import checked_positive
from minesweeper._values import Cells

PADDING = ' \t,;"'
EMOJI_STYLE = "\ufe0f"  # which some writers add and others leave out
USE_SYMBOLS = "say what it means with symbols= (--symbols on the command line)"
USE_SIZE = "give the size on a first line, as `rows cols`, indented like the grid"
_OURS = "012345678*?F."

Reading = tuple[Cells, int | None]  # a board or a view, and the total of mines if it is stated


class ContentError(ValueError):
    """What is wrong in a file, and on which line if it has lines."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


class Request:
    """The arguments of a load function. `position` is true for `load_position`."""

    def __init__(
        self, max_cells: int, symbols: Mapping[str, str] | None, position: bool = False
    ) -> None:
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
            raise ContentError(cause)

    def draft(self, text: str) -> "Draft":
        """Return the lines of a whole file."""
        self.check(text.count("\n") // 4)  # no style takes more than four lines for a cell
        lines = text.split("\n")
        return Draft(self, lines, range(1, len(lines) + 1))

    def board(self, board: Cells) -> Reading:
        """Return a board as a `Reading`, or raise an error if a position was asked for."""
        if self.position:
            raise ContentError("it holds a board, not a position: use load_board")
        return board, None


class Notation(NamedTuple):
    """The symbols for each kind of cell. If a symbol is in two fields, the later one decides."""

    mine: str = ""
    flag: str = "F"
    hidden: str = "?"
    zero: str = ""
    safe: str = ""  # a cell of a board, whose number the reader works out


class Draft(NamedTuple):
    """One way to read a text, as far as it has got. Each stage fills in more of it."""

    request: Request
    lines: list[str]
    line_numbers: Sequence[int]
    rows: int | None = None  # as a header or labels state them
    cols: int | None = None
    mines: int | None = None
    titled: bool = False
    tabbed_header: bool = False  # which could be a stripped row, so it must not restore any cell
    framed: bool = False  # its edges are marked, so every blank inside is a cell
    stripped: bool = False  # it may have lost blanks at its edges
    gap: str = ""  # what stood between the cells
    notation: Notation = Notation()
    cells: Cells = np.empty((0, 0), np.uint8)
    zero_touches_hidden: bool = False  # a zero that is written as a blank

    @property
    def is_sheet(self) -> bool:
        """Whether the cells were fields between delimiters, so that a blank was an empty field."""
        return self.gap not in ("", " ")

    def line_above(self) -> int:
        """Return the number of the line above the first, where a header would be."""
        return max(1, self.line_numbers[0] - 1)

    def indent(self) -> int:
        """Return how many blanks start every line that has a symbol."""
        filled = filter(str.strip, self.lines)
        return min((len(line) - len(line.lstrip(" ")) for line in filled), default=0)

    def part(self, start: int, stop: int | None = None) -> Self:
        """Return a slice of the lines."""
        kept = slice(start, stop)
        return self._replace(lines=self.lines[kept], line_numbers=self.line_numbers[kept])

    def below_top(self) -> Self:
        """Return the lines below the first filled one, less the indent that they share with it."""
        below, indent = self.part(self.filled().start + 1), self.indent()
        return below._replace(lines=[line[indent:] for line in below.lines])

    def filled(self, padding: str = PADDING) -> range:
        """Return the range of the lines, leaving out those at either end that are only padding."""
        places = range(len(self.lines))
        first = next((at for at in places if self.lines[at].strip(padding)), 0)
        last = next((at for at in reversed(places) if self.lines[at].strip(padding)), -1)
        return range(first, last + 1)

    def trimmed(self, padding: str = PADDING) -> Self:
        """Return the draft without the lines at either end that are only padding."""
        filled = self.filled(padding)
        return self.part(filled.start, filled.stop)

    def check_padded(self, cells: int) -> None:
        """Refuse a size far larger than the text, since padding to it would cost too much."""
        self.request.check(cells)
        if cells > 4096 + 64 * (sum(map(len, self.lines)) + len(self.lines)):
            cause = f"the grid should have {cells} cells, but nearly all of them are missing"
            raise ContentError(cause, self.line_numbers[0])
