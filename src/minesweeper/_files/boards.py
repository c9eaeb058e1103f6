"""Loading and saving boards and positions. docs/formats.md describes the formats."""

from __future__ import annotations

import os
import re
import warnings
from typing import TYPE_CHECKING, SupportsIndex

from minesweeper._core import checked_board, checked_cells, checked_index, checked_positive
from minesweeper._files import arrays, grids, links, mbf, metasweeper, several, storage
from minesweeper._files.notations import can_hold
from minesweeper._files.request import Reading, Request
from minesweeper._files.storage import ContentError, File
from minesweeper._render.text import spell
from minesweeper._ruled import geometry_of
from minesweeper._values import public

if TYPE_CHECKING:
    from collections.abc import Mapping

    from numpy.typing import ArrayLike

    from minesweeper._values import Cells

_MOST_BYTES_PER_CELL = 32  # a printed mine and its square's number, in UTF-16
_NOT_OURS = (
    "it is not a board file. The formats are text grids, .npy, JSON, MBF, .mine, .board, "
    "Tatham's game IDs, PTTACG links and saved games"
)


def _load(file: File, request: Request, *, many: bool = False) -> list[Reading]:
    with storage.blaming(file):
        readings = _in_bytes(
            storage.read(file, request.max_cells, _MOST_BYTES_PER_CELL), request, many
        )
        request.check(sum(reading.cells.size for reading in readings))
        if len(readings) != 1 and not many:
            raise ContentError(f"it holds {len(readings)} grids: load_boards reads them all")
    for doubt in dict.fromkeys(reading.doubt for reading in readings if reading.doubt):
        warnings.warn(f"{storage.name_of(file)}: {doubt}", stacklevel=3)
    return readings


def _in_bytes(data: bytes, request: Request, many: bool) -> list[Reading]:
    if data.startswith(arrays.NPY_SIGNATURE):
        return arrays.read_npy(data, request)
    failure = ContentError(_NOT_OURS)
    if mbf.has_its_length(data):  # first, since no text has enough distinct pairs of bytes to pass
        try:
            board = mbf.decode(data)
        except ContentError as error:
            failure = error
        else:
            return [request.board(board)]
    if (text := storage.decode(data)) is None:
        raise failure
    del data
    if "```" in text:  # a fence, from Markdown or a chat
        text = re.sub(r"^ *```\w* *$", "", text, flags=re.MULTILINE)
    if text[:200].lstrip().startswith(metasweeper.SIGNATURE):
        return [metasweeper.read(text, request)]
    if arrays.is_json(text):
        return arrays.read_json(text, request)
    try:
        return [_in_text(text, request, 1)]
    except ContentError as error:
        if not many or error.depth >= storage.TOO_LARGE:
            raise
        return _each_in_text(text, request) or [_in_text(text, request, 1)]


def _in_text(text: str, request: Request, first: int) -> Reading:
    if lone := re.fullmatch(r"\s*+(\S++)\s*+", text):
        line = first + text.count("\n", 0, lone.start(1))
        return links.read(lone[1], request, line) or grids.read(text, request, first)
    return grids.read(text, request, first)


def _each_in_text(text: str, request: Request) -> list[Reading]:
    readings, cells = [], 0
    for part, first in several.parts(text):
        readings.append(_in_text(part, request, first))
        request.check(cells := cells + readings[-1].cells.size)
    return readings


def _request(position: bool, max_cells: int, symbols: Mapping[str, str] | None) -> Request:
    return Request(position, checked_positive(max_cells, "max_cells"), symbols)


@public
def load_board(
    file: File, *, symbols: Mapping[str, str] | None = None, max_cells: int = 2**24
) -> Cells:
    """Return the board in a file, whose content alone decides the format.

    `file` is a path or a file object. `symbols` maps a writer's symbols to ours, as in
    `{":boom:": "*"}`. Anything ambiguous or wrong, or larger than `max_cells`, raises a ValueError
    that names the line and the cause. A reading that rests on a guess gives a UserWarning.
    """
    return _load(file, _request(False, max_cells, symbols))[0].cells


@public
def load_boards(
    file: File, *, symbols: Mapping[str, str] | None = None, max_cells: int = 2**24
) -> list[Cells]:
    """Return every board in a file, as `load_board` reads one. `max_cells` is for all together."""
    return [one.cells for one in _load(file, _request(False, max_cells, symbols), many=True)]


@public
def load_position(
    file: File, *, symbols: Mapping[str, str] | None = None, max_cells: int = 2**24
) -> tuple[Cells, int | None]:
    """Return the view in a file, and its total of mines if it states one. See `load_board`."""
    return _load(file, _request(True, max_cells, symbols))[0][:2]


def _refuse_geometry(**arrays: ArrayLike) -> None:
    if (geometry := geometry_of(**arrays)) is not None:
        raise ValueError(
            f"board and position files are classic, so they cannot hold {geometry}: "
            "use Game.save, or pickle"
        )


@public
def save_position(file: File, view: ArrayLike, mines: SupportsIndex) -> None:
    """Write a view and its total of mines in the `.board` format, which reads back exactly."""
    _refuse_geometry(view=view)
    view = checked_cells(view)
    try:
        total = checked_index(mines, "mines", view.size + 1)
    except IndexError as error:
        raise ValueError(str(error)) from None
    if not can_hold(view, total):
        raise ValueError(
            f"mines must lie between the view's open mines and closed cells, got {total}"
        )
    storage.write(file, metasweeper.encode(view, total))


@public
def save_board(file: File, board: ArrayLike) -> None:
    """Write a board or a bool mask: as MBF if the name ends in `.mbf` or `.abf`, else as text.

    A path is replaced in one step, so a failure leaves the old file whole.
    """
    _refuse_geometry(board=board)
    board = checked_board(board)
    extension = os.path.splitext(storage.name_of(file))[1].lower()
    if extension in (".mine", ".npy"):
        raise ValueError(
            f"file must be named like a text grid (.txt) or MBF (.mbf), got {extension}"
        )
    if extension not in (".mbf", ".abf"):
        text = "{} {}\n{}\n".format(*board.shape, spell(board, b".........*"))
        storage.write(file, text.encode())
    elif storage.is_text(file):
        raise TypeError("file must be opened in binary mode for MBF")
    else:
        storage.write(file, mbf.encode(board))
