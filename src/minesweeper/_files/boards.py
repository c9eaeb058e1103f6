"""Loading and saving boards and positions."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from minesweeper._core import checked_board, checked_positive
from minesweeper._files import mbf, storage
from minesweeper._files.storage import ContentError, File
from minesweeper._files.text_formats import Content, Reader
from minesweeper._render.text import spell
from minesweeper._values import public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from minesweeper._values import Cells

_MOST_BYTES_PER_CELL = 32  # a printed mine and its square's number, in UTF-16


def _load(file: File, max_cells: int, *, position: bool) -> Content:
    max_cells = checked_positive(max_cells, "max_cells")
    with storage.blaming(file):
        data = storage.read(file, max_cells, _MOST_BYTES_PER_CELL)
        try:  # first, since no text has enough distinct pairs of bytes to pass
            board = mbf.decode(data)
        except ContentError:
            if (text := storage.decode(data)) is None:
                raise
            return Reader(text, max_cells, position=position).read()
        storage.check_cells(board.size, max_cells)
        if position:
            raise ContentError("it holds a board, not a position")
        return board, None


@public
def load_board(file: File, *, max_cells: int = 2**24) -> Cells:
    """Return the board in a text grid, a printed board, or an MBF or `.mine` file.

    `file` is a path or a file object, and its content alone decides the format. Anything ambiguous
    or wrong, or larger than `max_cells`, raises a ValueError that names the line and the cause.
    """
    return _load(file, max_cells, position=False)[0]


@public
def load_position(file: File, *, max_cells: int = 2**24) -> tuple[Cells, int | None]:
    """Return the view in a text grid or a `.mine` file, and its total of mines if it states one."""
    return _load(file, max_cells, position=True)


@public
def save_board(file: File, board: ArrayLike) -> None:
    """Write a board or a bool mask: as MBF if the name ends in `.mbf` or `.abf`, else as text.

    A path is replaced in one step, so a failure leaves the old file whole.
    """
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
