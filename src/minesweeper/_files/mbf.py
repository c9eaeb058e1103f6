"""MBF: the width, the height, a big-endian count of mines, then each one's column and row."""

import re
import struct

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.records import ContentError
from minesweeper._values import MINE, Cells

# Two pairs on the first line, since one to a line would be a grid two cells wide.
_HEX = re.compile(r"[\s,;]*+(?=\S\S[ ,;\t]++\w)(?:[0-9a-fA-F]{2}(?:[\s,;]++|\Z))++")


def is_mbf(data: bytes) -> bool:
    """Return whether the data is as long as an MBF header says. The format has no magic number.

    A text can have the right length by chance. But its pairs of bytes repeat, and mines do not.
    """
    count = int.from_bytes(data[2:4])
    return len(data) == 4 + 2 * count and len(set(struct.iter_unpack("BB", data[4:]))) >= count / 2


def from_hex(text: str) -> bytes:
    """Return the bytes that a text spells in pairs of hex digits. Any other text gives none."""
    return bytes.fromhex(re.sub(r"[\s,;]", "", text)) if _HEX.fullmatch(text) else b""


def decode(data: bytes) -> Cells:
    """Return the board in data that is as long as its header says."""
    cols, rows = data[:2]
    if rows * cols == 0:
        raise ContentError(f"it looks like MBF, but its board is {cols} wide and {rows} high")
    x, y = np.frombuffer(data, np.uint8)[4:].reshape(-1, 2).T.astype(int)
    if (outside := (x >= cols) | (y >= rows)).any():
        cell = int(y[outside][0]), int(x[outside][0])
        raise ContentError(f"its MBF has a mine at {cell}, outside its {rows}x{cols} board")
    mines = np.bincount(y * cols + x, minlength=rows * cols).reshape(rows, cols)
    if mines.max() > 1:
        cell = divmod(int(mines.argmax()), cols)
        raise ContentError(f"its MBF has two mines on one cell, {cell}")
    return count_neighbors(mines > 0)


def encode(board: Cells) -> bytes:
    rows, cols = board.shape
    if max(rows, cols) > 255:
        raise ValueError(f"MBF holds boards up to 255x255, got {rows}x{cols}")
    mines = np.argwhere(board == MINE)[:, ::-1].astype(np.uint8)
    return struct.pack(">BBH", cols, rows, len(mines)) + mines.tobytes()
