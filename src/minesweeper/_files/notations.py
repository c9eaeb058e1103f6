"""What the symbols of a grid mean, and whether the result is a possible board or view."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.request import Reading
from minesweeper._files.storage import ContentError
from minesweeper._values import FLAG, HIDDEN, MINE, Cells

# Beside the cell codes: a safe cell whose number is not given, and one left blank.
SAFE, BLANK = 20, 21
MINUS_ONE = "\x01"  # a symbol for that number, which no text holds
USE_SYMBOLS = "say what it means with symbols= (--symbols)"
_HIDING = "?#-UH"


class Notation(NamedTuple):
    """The symbols for each meaning. Digits stand for themselves unless they are named here."""

    mine: str = ""
    safe: str = ""
    zero: str = ""
    hidden: str = ""
    flag: str = ""
    applies: Callable[[set[str]], bool] = lambda used: True

    def codes(self) -> dict[str, int]:
        """Return each symbol's code."""
        meanings = zip(self[:5], (MINE, SAFE, 0, HIDDEN, FLAG), strict=True)
        named = {symbol: code for symbols, code in meanings for symbol in symbols}
        return {str(number): number for number in range(MINE)} | {" ": BLANK} | named


def _hiding(symbol: str) -> Notation:
    """Beside a symbol for hidden cells, a dot is a zero unless zeros are written."""
    mines = f"*X9{MINUS_ONE}".replace(symbol, "")
    return Notation(
        mines,
        zero=".",
        hidden=symbol,
        flag="F",
        applies=lambda used: symbol in used and not used >= {".", "0"},
    )


# The first of each list is our own. It wins wherever it fits; of the others, only one may.
BOARDS = [
    Notation("*X", safe=".", hidden="?", flag="F"),
    Notation(f"*X9MB{MINUS_ONE}", safe=".-", applies=lambda used: not used & {"M", "E"}),
    Notation(
        f"*X9M{MINUS_ONE}", safe=".-E", zero="B", applies=lambda used: bool(used & {"M", "E"})
    ),
    Notation("1", safe="0", applies=lambda used: used <= {"0", "1"}),
]
POSITIONS = [
    Notation("*X", hidden="?", flag="F"),
    Notation(f"*X9{MINUS_ONE}", flag="F"),
    *map(_hiding, f"{_HIDING}X{MINUS_ONE}"),
    Notation(f"*X9{MINUS_ONE}", hidden=".", flag="F", applies=lambda used: used >= {".", "0"}),
    Notation("X", zero="B", hidden="EM", flag="F", applies=lambda used: "E" in used),
]
KNOWN = {symbol for notation in BOARDS + POSITIONS for symbol in notation.codes()}


class Symbols(NamedTuple):
    """A rectangle of symbols, as bytes, with the line of each row if it has lines."""

    cells: Cells
    used: set[str]  # in capitals
    lines: "range | list[int] | None" = None
    doubt: str | None = None

    def refuse(self, wrong: np.ndarray, cause: Callable[[int, int], str], depth: int = 2) -> None:
        """Raise at the first wrong cell."""
        if wrong.any():
            row, col = divmod(int(wrong.argmax()), wrong.shape[1])
            line = self.lines[row] if self.lines else None
            raise ContentError(f"cell ({row}, {col}) {cause(row, col)}", line, depth=depth)

    def translated(self, codes: dict[str, int], kind: str = "format") -> Cells:
        """Return each cell's code, or raise at a symbol that has none."""
        table = bytes(codes.get(chr(byte).upper(), 255) % 256 for byte in range(128)).ljust(
            256, b"\xff"
        )
        found = np.frombuffer(bytearray(self.cells.data).translate(table), np.uint8).reshape(
            self.cells.shape
        )
        if not self.used <= codes.keys():
            self.refuse(
                found == 255,
                lambda *at: (
                    f"is {chr(self.cells[at])!r}, which is unclear in this {kind}: {USE_SYMBOLS}"
                ),
                1,
            )
        return found

    def as_board(self, codes: Cells) -> Cells:
        """Return the board, if every number that is given agrees with the mines."""
        if self.used & set("?F"):
            self.refuse(
                (codes == HIDDEN) | (codes == FLAG), lambda *_: "is hidden: a position is no board"
            )
        board = count_neighbors(codes == MINE)
        if self.used.isdisjoint("012345678B"):
            return board
        self.refuse(
            (codes < SAFE) & (codes != board),
            lambda *at: f"shows {codes[at]}, but the mines around it make {board[at]}",
        )
        return board

    def as_view(self, codes: Cells) -> Cells:
        """Return the view. A blank is a zero, as long as it looks like one."""
        if " " not in self.used:
            return codes
        blank = codes == BLANK
        unlike = (count_neighbors((codes == HIDDEN) | (codes == MINE)) > 0) | ("0" in self.used)
        self.refuse(
            blank & unlike, lambda *_: f"is blank, but is not plainly a zero: {USE_SYMBOLS}"
        )
        return np.where(blank, np.uint8(0), codes)

    def check_view(self, view: Cells) -> None:
        """Raise unless each number lies between its known mines and its closed neighbours."""
        fewest, most = count_neighbors(view == MINE), count_neighbors(view >= MINE)
        self.refuse(
            (view < MINE) & ((view < fewest) | (view > most)),
            lambda *at: (
                f"shows {view[at]}, but from {fewest[at]} to {most[at]} mines can be around it"
            ),
        )

    def read(self, notation: Notation, position: bool) -> Reading:
        """Return the reading in one notation, or raise if it does not fit."""
        blanks = {" ": 0} if self.used & set("12345678") and not position else {}
        codes = self.translated(notation.codes() | blanks, "position" if position else "board")
        if not position:
            return Reading(self.as_board(codes), doubt=self.doubt)
        view = self.as_view(codes)
        try:
            self.check_view(view)
        except ContentError:
            if notation is not POSITIONS[0]:
                raise
            return Reading(view, doubt=self.doubt, fits=False)
        if "X" in self.used & set(notation.mine) and not (view == HIDDEN).any():
            return Reading(
                view,
                doubt=f"x was read as a known mine, but could be hidden: {USE_SYMBOLS}",
            )
        return Reading(view, doubt=self.doubt)

    def readings(
        self, position: bool, errors: list[ContentError], *, ours: bool
    ) -> Iterator[Reading]:
        """Yield the readings in our notation, or in all, and note why the others fail."""
        own, *others = POSITIONS if position else BOARDS
        for notation in own, *(() if ours else others):
            if notation is own or (
                notation.applies(self.used) and self.used <= notation.codes().keys()
            ):
                try:
                    yield (reading := self.read(notation, position))
                except ContentError as error:
                    errors.append(error)
                    continue
                if reading.fits and notation.mine.count("X") and "X" in self.used and reading.doubt:
                    return  # where x fits as a mine, it stays one


def can_hold(cells: Cells, mines: int) -> bool:
    """Return whether a total lies between the known mines and the closed cells."""
    return bool(np.count_nonzero(cells == MINE) <= mines <= np.count_nonzero(cells >= MINE))


def symbols_of(numbers: np.ndarray, lines: "range | list[int] | None" = None) -> Symbols:
    """Return an array of cell codes, or a mask, as symbols."""
    if numbers.dtype == bool:
        return Symbols(np.where(numbers, np.uint8(ord("*")), np.uint8(ord("."))), set("*."), lines)
    blank = Symbols(np.empty(0, np.uint8), set(), lines)
    wrong = ~((numbers >= -1) & (numbers <= FLAG) & (numbers == numbers.round()))
    blank.refuse(wrong, lambda *at: f"is {numbers[at]:g}, which is no cell's code", 1)
    cells = np.frombuffer(f"0123456789?F{MINUS_ONE}".encode(), np.uint8)[numbers.astype(np.int8)]
    return Symbols(cells, used_in(cells.tobytes().decode()), lines)


def used_in(text: str) -> set[str]:
    """Return the characters of a text, in capitals, without a step in Python for each."""
    used: set[str] = set()
    while text and len(used) < 200:  # past that, one of them is unknown anyway
        used |= set(text[:: max(1, len(text) // 999)])
        text = text.translate(dict.fromkeys(map(ord, used)))
    return {symbol.upper() if symbol.isascii() else symbol for symbol in used} - {"\n"}
