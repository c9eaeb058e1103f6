"""MBF: the width, the height, a big-endian count of mines, then each one's column and row."""

import struct

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.storage import ContentError
from minesweeper._values import MINE, Cells

_HEADER = struct.Struct(">BBH")


def has_its_length(data: bytes) -> bool:
    """Return whether the data is as long as its header says. The format has no magic number."""
    return len(data) == _HEADER.size + 2 * int.from_bytes(data[2 : _HEADER.size])


def decode(data: bytes, line: int | None = None) -> Cells:
    """Return the board."""
    cols, rows, mines = _HEADER.unpack_from(data.ljust(_HEADER.size, b"\0"))
    if not has_its_length(data):
        cause = f"with {mines} mines it should have {_HEADER.size + 2 * mines} bytes"
        raise ContentError(f"it is no text grid, and no MBF: {cause}, not {len(data)}", line)
    if rows * cols == 0:
        raise ContentError(f"as MBF, it is {cols} wide and {rows} high", line)
    x, y = np.frombuffer(data, np.uint8)[_HEADER.size :].reshape(-1, 2).T
    if (outside := (x >= cols) | (y >= rows)).any():
        at = f"({y[outside][0]}, {x[outside][0]})"
        raise ContentError(f"as MBF, it has a mine at {at}, off its {rows}x{cols} board", line)
    mask = np.zeros((rows, cols), bool)
    mask[y, x] = True
    if mask.sum() != mines:
        raise ContentError("as MBF, it has two mines on one cell", line)
    return count_neighbors(mask)


def encode(board: Cells) -> bytes:
    """Return the file's bytes."""
    rows, cols = board.shape
    if max(rows, cols) > 255:
        raise ValueError(f"MBF holds boards up to 255x255, got {rows}x{cols}")
    mines = np.argwhere(board == MINE)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(cols, rows, len(mines)) + mines.tobytes()
