"""The last stage of the text reader: what symbols may mean, and whether the numbers then fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minesweeper._core import count_neighbors
from minesweeper._files.records import USE_SYMBOLS, Body, ContentError, Reading, Stage
from minesweeper._values import FLAG, HIDDEN, MINE, Cells

MINUS_ONE = "\x01"  # stands for -1, since a table has one character for each cell
KNOWN = f"0123456789*.?#-BEFHMUX{MINUS_ONE}"
USE_LOAD_POSITION = "If the file holds a position, use load_position"
_MINES = f"*X9{MINUS_ONE}"
_SAFE, _UNKNOWN = 254, 255  # as codes: no mine and no number given; not in the notation


class Notation(NamedTuple):
    """The symbols for each kind of cell. If a symbol is in two fields, the later one decides."""

    mine: str
    hidden: str = "?"
    flag: str = "F"
    zero: str = " "
    safe: str = ""

    def read(self, table: Body, *, as_written: bool = False) -> Reading:
        """Return the view or the board. The numbers must fit, except in a view `as_written`."""
        table.check_size()
        code_of = np.full(256, _UNKNOWN, np.uint8)
        code_of[ord("0") : ord("9")] = range(9)
        for symbols, code in zip(self, (MINE, HIDDEN, FLAG, 0, _SAFE), strict=True):
            code_of[list(symbols.encode())] = code
        cells = code_of[table.symbols]
        if (unknown := cells == _UNKNOWN).any():
            raise error_at(table, unknown, f"has no known meaning: correct it, or {USE_SYMBOLS}")
        if not table.request.position:
            if (closed := (cells == HIDDEN) | (cells == FLAG)).any():
                raise error_at(table, closed, f"is hidden or flagged. {USE_LOAD_POSITION}")
            cells = np.where(cells == _SAFE, count_neighbors(cells == MINE), cells)
        if not (as_written and table.request.position):
            _check_numbers(table, cells)
        check_total(cells, table.mines, max(1, table.line_numbers[0] - 1))
        return Reading(cells, table.mines)


def of_table(table: Body) -> Iterator[Notation]:
    """Yield each notation that the table could be written in."""
    text = table.symbols.tobytes()
    used = {symbol for symbol in f"{KNOWN} " if symbol.encode() in text}
    zero = " " if "0" in used else " ."
    hiding = [symbol for symbol in "?#-UH." if symbol in used and symbol not in zero]
    if not table.request.position:
        if used <= set("01"):
            yield Notation("1", safe="0")
        yield Notation(f"{_MINES}MB", zero=" B" if used & set("ME") else " ", safe=".-E")
    elif "E" in used:
        yield Notation(_MINES, hidden="EM", zero=" B")
    elif hiding:
        yield Notation(_MINES, hiding[0], zero=zero)
    else:  # nothing else stands for hidden cells, so a symbol for mines may
        either = [symbol for symbol in _MINES if symbol in used]
        yield Notation(_MINES, hidden="." if either else "")
        is_mask = " " in used and not used & set("12345678")
        if "*" not in table.request.symbols.values() and not is_mask:
            yield from (Notation(_MINES, symbol, zero=zero) for symbol in either)


def _check_numbers(table: Body, cells: Cells) -> None:
    """A number lies between the known mines around it, and those plus the closed cells."""
    fewest, most = count_neighbors(cells == MINE), count_neighbors(cells >= MINE)
    wrong = (cells < MINE) & ((cells < fewest) | (cells > most))
    if wrong.any():
        low, high = fewest.flat[wrong.argmax()], most.flat[wrong.argmax()]
        around = f"{low}" if low == high else f"from {low} to {high}"
        advice = f". If a symbol is misread, {USE_SYMBOLS}" if table.request.position else ""
        cause = f"does not fit: the number of mines around it is {around}"
        raise error_at(table, wrong, cause + advice)


def error_at(table: Body, wrong: NDArray[np.bool_], cause: str) -> ContentError:
    """Return an error that names the first wrong cell."""
    cell = divmod(int(wrong.argmax()), wrong.shape[1])
    symbol = chr(table.symbols[cell])
    name = {MINUS_ONE: "-1", " ": "blank"}.get(symbol, repr(symbol))
    return ContentError(f"cell {cell}, {name}, {cause}", table.line_numbers[cell[0]], Stage.FIT)


def check_total(cells: Cells, mines: int | None, line: int | None = None) -> None:
    """Refuse a total below the known mines, or above those plus the hidden and flagged cells."""
    known, most = np.count_nonzero(cells == MINE), np.count_nonzero(cells >= MINE)
    if mines is not None and not known <= mines <= most:
        cause = f"the total of mines is {mines}, but the grid shows {known} and has room for {most}"
        raise ContentError(cause, line, Stage.FIT)
