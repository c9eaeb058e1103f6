"""MBF: the width, the height, a big-endian count of mines, then each one's column and row."""

import re
import struct

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.records import ContentError
from minesweeper._values import MINE, Cells

_HEADER = struct.Struct(">BBH")
# Two pairs on the first line, since one to a line would be a grid two cells wide.
_HEX = re.compile(r"[\s,;]*+(?=\S\S[ ,;\t]++\w)(?:[0-9a-fA-F]{2}(?:[\s,;]++|\Z))++")


def is_mbf(data: bytes) -> bool:
    """Return whether the data is as long as an MBF header says. The format has no magic number.

    A text can have the right length by chance. But its pairs of bytes repeat, and mines do not.
    """
    if len(data) != _HEADER.size + 2 * int.from_bytes(data[2 : _HEADER.size]):
        return False
    mines = list(struct.iter_unpack("BB", data[_HEADER.size :]))
    return len(set(mines)) >= len(mines) / 2


def from_hex(text: str) -> bytes:
    """Return the bytes that a text spells in pairs of hex digits. Any other text gives none."""
    return bytes.fromhex(re.sub(r"[\s,;]", "", text)) if _HEX.fullmatch(text) else b""


def decode(data: bytes) -> Cells:
    """Return the board in data that is as long as its header says."""
    cols, rows, mines = _HEADER.unpack_from(data)
    if rows * cols == 0:
        raise ContentError(f"it looks like MBF, but its board is {cols} wide and {rows} high")
    x, y = np.frombuffer(data, np.uint8)[_HEADER.size :].reshape(-1, 2).T
    if (outside := (x >= cols) | (y >= rows)).any():
        at = f"({y[outside][0]}, {x[outside][0]})"
        cause = f"it looks like MBF, but has a mine at {at}, outside its {rows}x{cols} board"
        raise ContentError(cause)
    mask = np.zeros((rows, cols), bool)
    mask[y, x] = True
    if mask.sum() != mines:
        raise ContentError("it looks like MBF, but has two mines on one cell")
    return count_neighbors(mask)


def encode(board: Cells) -> bytes:
    rows, cols = board.shape
    if max(rows, cols) > 255:
        raise ValueError(f"MBF holds boards up to 255x255, got {rows}x{cols}")
    mines = np.argwhere(board == MINE)[:, ::-1].astype(np.uint8)
    return _HEADER.pack(cols, rows, len(mines)) + mines.tobytes()
