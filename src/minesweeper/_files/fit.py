"""Turning lines of one character a cell into cell codes, and checking that they fit together."""

import numpy as np
from numpy.typing import NDArray

from minesweeper._core import count_neighbors
from minesweeper._files.notations import MINUS_ONE
from minesweeper._files.records import USE_SIZE, USE_SYMBOLS, ContentError, Draft
from minesweeper._values import FLAG, HIDDEN, MINE, SAFE, Cells

_UNKNOWN = 255


def cells_of(draft: Draft, *, as_written: bool = False) -> Cells:
    """Return the view or the board. The numbers must fit, except in a view `as_written`."""
    check_size(draft)
    code_of = np.full(256, _UNKNOWN, np.uint8)
    code_of[ord("0") : ord("9")] = range(9)
    for spellings, code in zip(draft.notation, (MINE, FLAG, HIDDEN, 0, SAFE), strict=True):
        code_of[list(spellings.encode())] = code
    codes = bytearray("".join(draft.lines), "ascii").translate(code_of.tobytes())
    cells = np.frombuffer(codes, np.uint8).reshape(len(draft.lines), -1)
    if (unknown := cells == _UNKNOWN).any():
        raise error_at(draft, unknown, f"has no known meaning: correct it, or {USE_SYMBOLS}")
    if not draft.request.position:
        if (closed := (cells == HIDDEN) | (cells == FLAG)).any():
            raise error_at(draft, closed, "is hidden or flagged. For a position, use load_position")
        cells = np.where(cells == SAFE, count_neighbors(cells == MINE), cells)
    check_total(cells, draft.mines, draft.line_above())
    if not (as_written and draft.request.position):
        _check_numbers(draft, cells)
    return cells


def check_size(draft: Draft) -> None:
    """Refuse lines that are no rectangle, or not the one that a header or labels state."""
    if not any(draft.lines):
        advice = f"If a word stands for a cell, {USE_SYMBOLS}. If every cell is blank, {USE_SIZE}"
        raise ContentError(f"it holds no grid. {advice}", 1)
    rows, cols = len(draft.lines), len(draft.lines[0])
    draft.request.check(rows * cols)
    for line, number in zip(draft.lines, draft.line_numbers, strict=True):
        if len(line) != cols:
            cause = f"this row has {len(line)} cells, but the first has {cols}"
            if draft.stripped and not draft.framed:
                cause += f". If blanks were stripped, put them back and {USE_SIZE}"
            raise ContentError(cause if line else "an empty line splits the grid", number)
    if (draft.rows or rows, draft.cols or cols) != (rows, cols):
        stated = f"{draft.rows or rows} rows of {draft.cols or cols} cells"
        cause = f"the header or labels give {stated}, but the grid has {rows} rows of {cols}"
        raise ContentError(cause, draft.line_above())


def _check_numbers(draft: Draft, cells: Cells) -> None:
    """A number lies between the known mines around it, and those plus the closed cells."""
    fewest, most = count_neighbors(cells == MINE), count_neighbors(cells >= MINE)
    wrong = (cells < MINE) & ((cells < fewest) | (cells > most))
    if wrong.any():
        low, high = fewest.flat[wrong.argmax()], most.flat[wrong.argmax()]
        around = f"{low}" if low == high else f"from {low} to {high}"
        advice = f". If a symbol is misread, {USE_SYMBOLS}" if draft.request.position else ""
        cause = f"does not fit: the number of mines around it is {around}"
        raise error_at(draft, wrong, cause + advice)


def check_total(cells: Cells, mines: int | None, line: int | None = None) -> None:
    """Refuse a total below the known mines, or above those plus the hidden and flagged cells."""
    known, most = np.count_nonzero(cells == MINE), np.count_nonzero(cells >= MINE)
    if mines is not None and not known <= mines <= most:
        cause = f"the total of mines is {mines}, but the grid shows {known} and has room for {most}"
        raise ContentError(cause, line)


def error_at(draft: Draft, wrong: NDArray[np.bool_], cause: str) -> ContentError:
    """Return an error that names the first wrong cell."""
    row, col = divmod(int(wrong.argmax()), wrong.shape[1])
    symbol = draft.lines[row][col]
    name = {MINUS_ONE: "-1", " ": "empty" if draft.is_sheet else "blank"}.get(symbol, repr(symbol))
    return ContentError(f"cell {row, col}, {name}, {cause}", draft.line_numbers[row])
