"""The last stage of the text reader: what symbols may mean, and whether the numbers then fit."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from minesweeper._core import count_neighbors
from minesweeper._files.records import (
    USE_LOAD_POSITION,
    USE_SYMBOLS,
    Body,
    ContentError,
    Reading,
    Stage,
)
from minesweeper._values import FLAG, HIDDEN, MINE, Cells

MINUS_ONE = "\x01"  # a table has one character for each cell
KNOWN = f"0123456789*.?#-BEFHMUX{MINUS_ONE}"
SYMBOL_OF_CODE = dict(enumerate(f"{MINUS_ONE}0123456789?F", -1))
_MINES = f"*X9{MINUS_ONE}"
_SAFE, _UNKNOWN = 254, 255  # as codes: no mine and no number given; not in the notation


class Notation(NamedTuple):
    """The symbols that stand for each kind of cell, apart from the digits 0 to 8.

    If a symbol is in two fields, the later field decides its meaning.
    """

    mine: str
    hidden: str = "?"
    flag: str = "F"
    zero: str = " "
    safe: str = ""

    def codes(self, table: Body) -> Cells:
        """Return each cell's code, as it is written."""
        by_symbol = np.full(256, _UNKNOWN, np.uint8)
        by_symbol[ord("0") : ord("9")] = range(9)
        for symbols, code in zip(self, (MINE, HIDDEN, FLAG, 0, _SAFE), strict=True):
            by_symbol[list(symbols.encode())] = code
        codes: Cells = by_symbol[table.symbols]
        if codes.max() == _UNKNOWN:
            cause = f"has no known meaning in this grid: correct it, or {USE_SYMBOLS}"
            raise at_first(table, codes == _UNKNOWN, cause)
        return codes

    def as_written(self, table: Body) -> Reading:
        """Return the view, whether or not its numbers fit."""
        return _with_total(table, self.codes(table))

    def read(self, table: Body) -> Reading:
        """Return the view or the board, if its numbers fit."""
        fitting = _fitting_view if table.request.position else _fitting_board
        return _with_total(table, fitting(table, self.codes(table)))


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


def at_first(table: Body, wrong: NDArray[np.bool_], cause: str, *grids: Cells) -> ContentError:
    """Return an error at the first wrong cell. The values of `grids` there fill `cause`'s `{}`."""
    cell = divmod(int(wrong.argmax()), wrong.shape[1])
    symbol = chr(table.symbols[cell])
    name = {MINUS_ONE: "-1", " ": "blank"}.get(symbol, repr(symbol))
    cause = cause.format(*(grid[cell] for grid in grids))
    return ContentError(f"cell {cell}, {name}, {cause}", table.line_numbers[cell[0]], Stage.FIT)


def _fitting_board(table: Body, codes: Cells) -> Cells:
    if (closed := (codes == HIDDEN) | (codes == FLAG)).any():
        cause = f"is hidden or flagged, but a board must show every cell. {USE_LOAD_POSITION}"
        raise at_first(table, closed, cause)
    board = count_neighbors(codes == MINE)
    if (wrong := (codes != _SAFE) & (codes != board)).any():
        raise at_first(table, wrong, "does not fit: the number of mines around it is {}", board)
    return board


def _fitting_view(table: Body, view: Cells) -> Cells:
    fewest, most = count_neighbors(view == MINE), count_neighbors(view >= MINE)
    if (wrong := (view < MINE) & ((view < fewest) | (view > most))).any():
        cause = "does not fit: only {} to {} mines can be around it. If a symbol is misread, "
        raise at_first(table, wrong, cause + USE_SYMBOLS, fewest, most)
    return view


def _with_total(table: Body, cells: Cells) -> Reading:
    check_total(cells, table.mines, max(1, table.line_numbers[0] - 1))
    return Reading(cells, table.mines)


def check_total(cells: Cells, mines: int | None, line: int | None = None) -> None:
    """Refuse a total below the known mines, or above those plus the hidden and flagged cells."""
    fewest, most = np.count_nonzero(cells == MINE), np.count_nonzero(cells >= MINE)
    if mines is not None and not fewest <= mines <= most:
        cause = (
            f"the total of mines is {mines}, but the grid shows {fewest} and has room for {most}"
        )
        raise ContentError(cause, line, Stage.FIT)
