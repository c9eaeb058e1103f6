"""What the stages of the text reader hand on: lines that hold a grid, and then a table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from minesweeper._files.request import ContentError, Request, Stage
from minesweeper._values import Cells

PADDING = ' \t,;"'
USE_SYMBOLS = "say what it means with symbols= (--symbols on the command line)"
USE_SIZE = "add a first line `rows cols`, indented like the grid"


class Table(NamedTuple):
    """A rectangle with one symbol for each cell, as capital ASCII, and the line of each row."""

    symbols: Cells
    line_numbers: Sequence[int]
    mines: int | None = None
    stripped: bool = False  # so its blanks may not have been written at all


@dataclass(frozen=True)
class Body:
    """Lines that may hold a grid, and what is known of it."""

    lines: list[str]
    line_numbers: Sequence[int]
    rows: int | None = None
    cols: int | None = None
    mines: int | None = None
    indent: int = 0  # of the line that states the size
    blank: str = " "  # the symbol that a blank cell stands for
    titled: bool = False
    framed: bool = False  # its edges are marked, so every blank inside is a cell
    stripped: bool = False  # it may have lost blanks at its edges

    def part(self, start: int, stop: int | None = None) -> Self:
        """Return a slice of the lines."""
        kept = slice(start, stop)
        return replace(self, lines=self.lines[kept], line_numbers=self.line_numbers[kept])

    def filled(self, padding: str = PADDING) -> range:
        """Return the places from the first line to the last that hold more than padding."""
        places = range(len(self.lines))
        first = next((at for at in places if self.lines[at].strip(padding)), 0)
        last = next((at for at in reversed(places) if self.lines[at].strip(padding)), -1)
        return range(first, last + 1)

    def trimmed(self, padding: str = PADDING) -> Self:
        """Return just those lines."""
        filled = self.filled(padding)
        return self.part(filled.start, filled.stop)

    def check_rectangle(self) -> None:
        """Refuse lines that differ in length."""
        for line, number in zip(self.lines, self.line_numbers, strict=True):
            if len(line) != len(self.lines[0]):
                cause = f"this row has {len(line)} cells, but the first has {len(self.lines[0])}"
                raise ContentError(cause if line else "an empty line splits the grid", number)

    def check_padded(self, cells: int, request: Request) -> None:
        """Refuse a size that is out of all proportion to the text, to keep the cost linear."""
        request.check(cells, max(1, self.line_numbers[0] - 1))
        if cells > 4096 + 64 * sum(len(line) + 1 for line in self.lines):
            raise ContentError("nearly all of its cells are missing", self.line_numbers[0])

    def table(self) -> Table:
        """Return the table of lines that each have one character for every cell."""
        body = self.trimmed("")
        if not body.lines:
            raise ContentError("it holds no grid")
        body.check_rectangle()
        rows, cols = len(body.lines), len(body.lines[0])
        if (self.rows or rows, self.cols or cols) != (rows, cols):
            raise self.wrong_size(rows, cols)
        symbols = np.frombuffer("".join(body.lines).replace(" ", self.blank).encode(), np.uint8)
        return Table(symbols.reshape(rows, cols), body.line_numbers, self.mines, self.stripped)

    def wrong_size(self, rows: int, cols: int) -> ContentError:
        """Return the error for a grid of another size than its header or its labels give."""
        stated = f"{self.rows or rows} rows of {self.cols or cols} cells"
        cause = f"the header says {stated}, but the grid has {rows} rows of {cols}"
        return ContentError(cause, max(1, self.line_numbers[0] - 1), Stage.FIT)
