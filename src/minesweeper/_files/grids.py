"""Lines of text into a grid of symbols, and symbols into a board or a view."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.storage import ContentError
from minesweeper._render.text import SYMBOLS
from minesweeper._values import FLAG, HIDDEN, MINE, Cells

# Beside the cell codes: a safe cell whose number is not given, and one left blank.
DOT, BLANK = 12, 13
_CODES = {chr(symbol): code for code, symbol in enumerate(SYMBOLS)}
GRID_SYMBOLS = _CODES | {"X": MINE, ".": DOT, " ": BLANK}
MINE_FILE_SYMBOLS = {k: v for k, v in _CODES.items() if v != MINE} | {
    "?": MINE,
    "M": MINE,
    "H": HIDDEN,
}

PADDING = " \t,;"
_SPLIT = "an empty line splits the grid, but a file holds one board"


class Block(NamedTuple):
    """Consecutive lines of a file. `first` is the number of the first."""

    lines: list[str]
    first: int

    def without(self, is_empty: Callable[[str], bool]) -> Block:
        """Drop such lines from both ends."""
        start, end = 0, len(self.lines)
        while start < end and is_empty(self.lines[start]):
            start += 1
        while start < end and is_empty(self.lines[end - 1]):
            end -= 1
        return Block(self.lines[start:end], self.first + start)

    def trimmed(self) -> Block:
        """Drop lines without a symbol from both ends."""
        return self.without(lambda line: not line.strip(PADDING))

    def refuse(self, pattern: str, cause: str) -> None:
        """Raise if any line matches. `cause` may show the match as {}."""
        text = "\n".join(self.lines)
        if found := re.search(pattern, text, re.MULTILINE):
            line = self.first + text.count("\n", 0, found.start())
            raise ContentError(cause.format(f"{found[0]!r:.30}"), line)


class Grid(NamedTuple):
    """Codes, DOT and BLANK among them. `first` is the line of the first row."""

    codes: Cells
    first: int

    def refuse(self, wrong: np.ndarray, cause: Callable[[int, int], str]) -> None:
        """Raise at the first wrong cell."""
        if wrong.any():
            row, col = divmod(int(wrong.argmax()), wrong.shape[1])
            raise ContentError(f"cell ({row}, {col}) {cause(row, col)}", self.first + row)

    def as_board(self) -> Cells:
        """Return the board, if every number that is given agrees with the mines."""
        codes = self.codes
        self.refuse(
            (codes == HIDDEN) | (codes == FLAG), lambda *_: "is hidden: a position is no board"
        )
        board = count_neighbors(codes == MINE)
        blanks_are_zeros = ((codes > 0) & (codes < MINE)).any()
        given = np.where(codes == BLANK, np.uint8(0 if blanks_are_zeros else DOT), codes)
        self.refuse(
            (given != DOT) & (given != board),
            lambda *at: f"shows {given[at]}, but the mines around it make {board[at]}",
        )
        return board

    def as_view(self) -> Cells:
        """Return the view. A blank is a zero, as long as it looks like one."""
        codes = self.codes
        self.refuse(codes == DOT, lambda *_: "is '.', but a position has digits, ? and F")
        blank = codes == BLANK
        if blank.any():
            closed = count_neighbors((codes == HIDDEN) | (codes == MINE))
            self.refuse(blank & (closed > 0), lambda *_: "is blank, but is not plainly a zero")
        return np.where(blank, np.uint8(0), codes)


def compact(block: Block, symbols: dict[str, int] = GRID_SYMBOLS) -> Grid:
    """Read one character to a cell."""
    rows = block.lines
    if not rows:
        raise ContentError("it holds no grid")
    block.refuse(r"^$", _SPLIT)
    known = re.escape("".join(symbols) + "".join(symbols).lower())
    block.refuse(rf"[^\n{known}]", "{} is not a cell")
    if len(set(map(len, rows))) > 1:
        row = next(i for i, line in enumerate(rows) if len(line) != len(rows[0]))
        cause = f"this row has {len(rows[row])} cells, but the first has {len(rows[0])}"
        raise ContentError(cause, block.first + row)
    table = bytes(symbols.get(chr(byte).upper(), 0) for byte in range(256))
    codes = np.frombuffer("".join(rows).encode().translate(table), np.uint8)
    return Grid(codes.reshape(len(rows), -1), block.first)


def separated(block: Block, symbols: dict[str, int] = GRID_SYMBOLS) -> Grid:
    """Read a symbol for every cell, with or without separators, amid any padding."""
    block = block.trimmed()
    indents = [
        line[: len(line) - len(line.lstrip(PADDING))].replace(" ", "") for line in block.lines
    ]
    inner = Block([line.strip(PADDING) for line in block.lines], block.first)
    text = "\n".join(inner.lines)
    if re.search(r"[ \t,;]", text):
        inner.refuse(r"^$", _SPLIT)
        inner.refuse(r"[^\n \t,;]{2,30}", "{} is not one cell, in a grid with separators")
        inner.refuse(r"[\t,;] *[\t,;]", "a cell is empty")
        shifted = ["" if indent == indents[0] else "!" for indent in indents]
        Block(shifted, block.first).refuse("!", "this row does not start in the first row's column")
        inner = Block(text.translate(dict.fromkeys(map(ord, PADDING))).split("\n"), block.first)
    return compact(inner, symbols)


def _one_character(block: Block) -> Grid:
    """A line of spaces is a row, unless it lies outside the grid and has another length."""
    widths = {len(line) for line in block.lines if line.strip()} or set(map(len, block.lines))
    return compact(block.without(lambda line: not line or len(line) not in widths))


def two_characters(block: Block) -> Grid:
    """Read what `render_text` writes."""
    block.refuse(r"^(?:. )*+.[^ \n]", "the cells are not two characters apart")
    return _one_character(Block([line[::2] for line in block.lines], block.first))


def _spreadsheet(block: Block) -> Grid:
    block = block.without(lambda line: not line.strip(" "))
    text = re.sub("[\t;]", ",", "\n".join(block.lines).replace(" ", ""))
    Block(text.split("\n"), block.first).refuse(r"[^\n,]{2,30}", "{} is not one cell")
    text = re.sub(r"(?<![^,\n])(?=,)|(?<=,)(?![^,\n])", " ", text).replace(",", "")
    return compact(Block(text.split("\n"), block.first))


def readings(block: Block) -> Iterator[Callable[[Block], Grid]]:
    """Yield the ways to read a block, best first. Blanks are cells only if no zero is written."""
    text = "\n".join(block.lines)
    has_digits, has_zeros = re.search("[1-8?Ff]", text), "0" in text or "." in text
    if not has_zeros and re.search("[\t,;]", text):
        yield _spreadsheet
    elif not has_zeros:
        yield _one_character
        if has_digits:
            yield two_characters
    if has_digits or has_zeros:
        yield separated
