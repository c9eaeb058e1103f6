"""Boards and views as text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from minesweeper._core import checked_cells, checked_switch
from minesweeper._ruled import geometry_of
from minesweeper._values import public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from minesweeper._geometry import Geometry
    from minesweeper._values import Cells

SYMBOLS = b"012345678*?F~o"  # by cell code


def spell(cells: Cells, symbols: bytes = SYMBOLS, width: int = 1) -> str:
    """Return a line for each row, with each cell's symbol padded to `width`."""
    rows, cols = cells.shape
    lines = np.full((rows, cols * width + 1), ord(" "), np.uint8)
    lines[:, :-1:width] = np.frombuffer(symbols, np.uint8)[cells]
    lines[:, -1] = ord("\n")
    return lines.tobytes()[:-1].decode()


def is_hexagonal(geometry: Geometry | None) -> bool:
    """Return whether odd rows are drawn half a cell to the right."""
    neighbors = None if geometry is None else geometry.neighbors
    return isinstance(neighbors, str) and neighbors == "hex"


def print_out(cells: Cells, geometry: Geometry | None) -> str:
    """Do what `render_text` does by default, without checking the cells."""
    text = spell(cells, SYMBOLS.replace(b"0", b" "), width=2)
    if not is_hexagonal(geometry):
        return text
    lines = text.split("\n")
    lines[1::2] = [" " + line[:-1] for line in lines[1::2]]
    return "\n".join(lines)


def heading(cols: int, margin: int, width: int, gap: str = " ") -> list[str]:
    """Return the lines of column numbers. Those that are wider than a cell run downwards."""
    digits = max(width, len(str(cols - 1)))
    numbers = [f"{col:>{digits}}" for col in range(cols)]
    return [
        gap.join([" " * margin, *(number[at : at + width] for number in numbers)])
        for at in range(0, digits, width)
    ]


def numbered_rows(tiles: NDArray[Any], margin: int, gap: str = " ", shift: int = 0) -> list[str]:
    """Return a line for each row of texts, after its number. Odd rows move right by `shift`."""
    lines = []
    for number, row in enumerate(tiles.tolist()):
        label = f"{number:>{margin}}" + " " * (shift if number % 2 else 0)
        lines.append(gap.join([label, *row]))
    return lines


def _texts_by_code(symbols: Mapping[str, str]) -> list[str]:
    if not isinstance(symbols, Mapping):
        raise TypeError(f"symbols must be a dict, such as {{'0': '.'}}, got {symbols!r:.40}")
    texts = {symbol: symbol for symbol in SYMBOLS.decode()} | {"0": " "}
    for ours, text in symbols.items():
        given = f"{ours!r:.40}: {text!r:.40}"
        if not isinstance(ours, str) or not isinstance(text, str):
            raise TypeError(f"symbols must map strings to strings, got {given}")
        if ours not in texts:
            raise ValueError(
                f"each key of symbols must be one of the characters {SYMBOLS.decode()!r}, "
                f"got {given}"
            )
        if text and text.splitlines() != [text]:
            raise ValueError(f"symbols cannot hold a line break, got {given}")
        texts[ours] = text
    return list(texts.values())


@public
def render_text(
    cells: ArrayLike,
    *,
    labels: bool = False,
    symbols: Mapping[str, str] | None = None,
    geometry: Geometry | None = None,
) -> str:
    """Return a board or a view as text, with a line for each row and no final newline.

    A mine is `*`, a hidden cell is `?`, a flag is `F`, a hole is `~`, and a `SAFE` cell is `o`.
    A zero is blank. `symbols` maps any of these, or a digit, to a string of your own. `labels`
    numbers the rows and the columns from 0. A cell takes two characters, or more if a symbol or a
    label needs them.

    >>> view = [[0, 1, ms.HIDDEN], [0, 1, ms.FLAG]]
    >>> print(ms.render_text(view, labels=True, symbols={"0": "."}))
      0 1 2
    0 . 1 ?
    1 . 1 F
    """
    geometry = geometry_of(cells=cells) if geometry is None else geometry
    codes = checked_cells(cells, geometry)
    labels = checked_switch(labels, "labels")
    if not labels and symbols is None:
        return print_out(codes, geometry)

    rows, cols = codes.shape
    texts = _texts_by_code({} if symbols is None else symbols)
    width = max(1, *map(len, texts), len(str(cols - 1)) if labels else 0)
    shift = 0
    if is_hexagonal(geometry):
        shift = width // 2 + 1
        width = 2 * shift - 1  # so that half a cell, with its gap, is a whole number of characters
    tiles = np.array([text.rjust(width) for text in texts], object)[np.asarray(codes)]
    if labels:
        margin = len(str(rows - 1))
        return "\n".join(heading(cols, margin, width) + numbered_rows(tiles, margin, shift=shift))
    lines = [" ".join(row) + " " for row in tiles.tolist()]
    if shift:
        lines[1::2] = [" " * shift + line[:-1] for line in lines[1::2]]
    return "\n".join(lines)
