"""Loading and saving boards and positions. Content alone decides how a file is read."""

import operator
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import SupportsIndex

from numpy.typing import ArrayLike

from minesweeper._core import checked_board, checked_cells
from minesweeper._files import grids, labels, lists, mbf, metasweeper, npy, saved_games, storage
from minesweeper._files.records import ContentError, Reading, Request
from minesweeper._files.storage import File
from minesweeper._files.surroundings import plain
from minesweeper._render.text import spell
from minesweeper._ruled import geometry_of, is_local
from minesweeper._values import SAFE, Cells, public

_USE_SAVE = "use Game.save, or pickle"
_CONTROLS = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f"]


def _load(file: File, request: Request, *, many: bool = False) -> list[Reading]:
    found: list[Reading] = []
    cells = 0
    with storage.blaming(file):
        for reading in _readings(storage.read(file, request.max_cells), request, many):
            if found and not many:
                raise ContentError("it holds several grids. If they are boards, use load_boards")
            found.append(reading)
            cells += reading[0].size
            request.check(cells)
        if not found and not many:
            raise ContentError("it holds no grid")
    return found


def _readings(data: bytes, request: Request, many: bool) -> Iterable[Reading]:
    if data.startswith(npy.SIGNATURE):
        return npy.read(data, request)
    if mbf.is_mbf(data):
        return [request.board(mbf.decode(data))]
    written = storage.decode(data)
    if reading := labels.read_rendered(written, request):  # before `plain` moves any cell
        return [reading]
    text = plain(written)
    if any(control in text for control in _CONTROLS):
        raise ContentError("it is binary, but is not a valid .npy or MBF file")
    if not text.strip("\n"):
        raise ContentError("it is empty")
    if re.match(r'\s*+\{\s*+"', text):
        return [saved_games.read(text, request)]
    if lists.is_list(text) and "[" not in "".join(request.symbols):
        return lists.read(text, request)
    return grids.read(text, request, many)


@public
def load_board(
    file: File, *, symbols: Mapping[str, str] | None = None, max_cells: int = 2**24
) -> Cells:
    """Read a board from a path or a file object. The content alone decides the format.

    `symbols` says what the symbols in a text grid or a list of rows mean, as in `{":boom:": "*"}`.
    Each value is a digit from 0 to 8, `*` for a mine, `.` for a safe cell, `?` for a hidden cell or
    `F` for a flag. Formats with fixed symbols, such as `.mine` and `.board`, ignore it.

    `max_cells` limits the size of the grid and the length of the file. A file that is wrong,
    ambiguous or too large raises a ValueError that names the cause, and the line if there is one.

    >>> import io
    >>> ms.load_board(io.StringIO("..*")).tolist()
    [[0, 1, 9]]
    """
    return _load(file, Request(max_cells, symbols))[0][0]


@public
def load_boards(
    file: File, *, symbols: Mapping[str, str] | None = None, max_cells: int = 2**24
) -> list[Cells]:
    """Read every board in a file, as a list. The arguments are those of `load_board`.

    `max_cells` limits the total number of cells in all the boards.

    >>> np.save("boards.npy", ms.generate(seed=1, count=3))
    >>> len(ms.load_boards("boards.npy"))
    3
    """
    return [board for board, _ in _load(file, Request(max_cells, symbols), many=True)]


@public
def load_position(
    file: File, *, symbols: Mapping[str, str] | None = None, max_cells: int = 2**24
) -> tuple[Cells, int | None]:
    """Read a position from a file, and return `(view, mines)`.

    `view` is what the player sees. `mines` is the number of mines on the whole board, or None if
    the file does not state it. The arguments are those of `load_board`.

    >>> import io
    >>> view, mines = ms.load_position(io.StringIO("1??"))
    >>> view.tolist(), mines
    ([[1, 10, 10]], None)
    """
    return _load(file, Request(max_cells, symbols, position=True))[0]


def _classic(array: ArrayLike, name: str, checked: Callable[[ArrayLike], Cells]) -> Cells:
    """Return the checked cells, unless they need more than a board or position file can hold."""
    if (geometry := geometry_of(**{name: array})) is not None:
        raise ValueError(f"this file can hold only the classic grid, not {geometry}: {_USE_SAVE}")
    if SAFE in (cells := checked(array)):
        raise ValueError(f"{name} has SAFE (13), which this file cannot hold: {_USE_SAVE}")
    return cells


@public
def save_position(file: File, view: ArrayLike, mines: SupportsIndex) -> None:
    """Write a view and its total of mines in the `.board` format, which reads back exactly.

    The format cannot hold a geometry, the local rule or a `SAFE` cell, so a view with any of them
    raises a ValueError.

    >>> ms.save_position("stuck.board", [[ms.HIDDEN, 1, ms.HIDDEN]], 1)
    >>> view, mines = ms.load_position("stuck.board")
    >>> view.tolist(), mines
    ([[10, 1, 10]], 1)
    """
    cells = _classic(view, "view", checked_cells)
    if is_local(view):
        raise ValueError(f"a position file cannot hold rule='local': {_USE_SAVE}")
    if not isinstance(mines, SupportsIndex):
        raise TypeError(f"mines must be an integer, since the file states the total: {mines!r:.40}")
    storage.write(file, metasweeper.encode(cells, operator.index(mines)))


@public
def save_board(file: File, board: ArrayLike) -> None:
    """Write a board or a bool mask to a path or a file object.

    The format is MBF if the name ends in `.mbf` or `.abf`, and otherwise text. Neither can hold a
    geometry or a `SAFE` cell. If writing to a path fails, an existing file is left unchanged.

    >>> ms.save_board("level.txt", [[False, False, True]])
    >>> ms.load_board("level.txt").tolist()
    [[0, 1, 9]]
    """
    board = _classic(board, "board", checked_board)
    extension = os.path.splitext(storage.name_of(file))[1].lower()
    if extension in (".mine", ".npy"):
        raise ValueError(f"save_board cannot write the {extension} format: use .txt or .mbf")
    if extension in (".mbf", ".abf"):
        storage.write(file, mbf.encode(board))
    else:
        storage.write(file, "{} {}\n{}\n".format(*board.shape, spell(board, b".........*")))
