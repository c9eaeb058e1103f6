"""Boards that fit on one line: Simon Tatham's game IDs, and PTTACG links."""

import hashlib
import re
from urllib.parse import unquote

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.request import Reading, Request
from minesweeper._files.storage import ContentError
from minesweeper._values import BEGINNER, EXPERT, INTERMEDIATE

# Tatham's own pages put an ID after a #.
_TATHAM = re.compile(
    r"(?:\S*#)?(\d{1,9})x(\d{1,9})(?:n(\d{1,10}))?[a-zA-Z0-9]{0,20}([:#])(\S*)", re.ASCII
)
_PTTACG = re.compile(
    r"\S*\?(?=(?:\S*&)?b=(\d{1,18})(?:[&#]|$))(?=(?:\S*&)?m=([^&#\s]*))\S*", re.ASCII
)


def read(text: str, request: Request, line: int) -> Reading | None:
    """Return the board, or None if the text is neither."""
    if "x" in text[:200] and (found := _TATHAM.fullmatch(unquote(text))):
        rows, cols, mines, bits = _tatham(found, request, line)
    elif "b=" in text and (found := _PTTACG.fullmatch(text)):
        rows, cols, mines, bits = _pttacg(found, request, line)
    else:
        return None
    if not rows * cols or mines not in (None, bits[: rows * cols].sum()):
        raise ContentError("its layout does not fit its size and its mines", line)
    return request.board(count_neighbors(bits[: rows * cols].reshape(rows, cols)), line)


def _tatham(
    found: re.Match[str], request: Request, line: int
) -> tuple[int, int, int | None, np.ndarray]:
    cols, rows = int(found[1]), int(found[2])
    request.check(rows * cols, line)
    if found[4] == "#" or found[5].startswith("r"):
        raise ContentError(
            "this game ID holds a seed and no layout: copy it after a first click", line
        )
    layout = re.fullmatch(r"(?:\d+,\d+,)?([mu])([0-9a-fA-F]*)", found[5])
    if not layout or len(layout[2]) != (digits := -(-rows * cols // 4)):
        raise ContentError(
            f"a game ID of this size ends in m or u, and {-(-rows * cols // 4)} hex digits", line
        )
    data = np.frombuffer(bytearray.fromhex(layout[2] + "0" * (digits % 2)), np.uint8)
    if layout[1] == "m":
        first, second = np.split(data, [len(data) // 2])
        second ^= _stream(first.tobytes(), len(second))
        second[-1:] &= 0xFF00 >> (rows * cols - 1) % 8 + 1 & 0xFF
        first ^= _stream(second.tobytes(), len(first))
    return rows, cols, int(found[3]) if found[3] else None, np.unpackbits(data)


def _stream(key: bytes, length: int) -> np.ndarray:
    keyed, digests = hashlib.sha1(key, usedforsecurity=False), []
    for number in range(length // keyed.digest_size + 1):
        (block := keyed.copy()).update(b"%d" % number)
        digests.append(block.digest())
    return np.frombuffer(b"".join(digests), np.uint8, length)


def _pttacg(found: re.Match[str], request: Request, line: int) -> tuple[int, int, None, np.ndarray]:
    size, half = found[1], len(found[1]) // 2
    level = {"1": BEGINNER, "2": INTERMEDIATE, "3": EXPERT}.get(size)
    rows, cols = level[:2] if level else (int(size[half:]), int(size[:half] or 0))
    request.check(rows * cols, line)
    if not re.fullmatch(rf"[0-9a-vA-V]{{{-(-rows * cols // 5)}}}", found[2]):
        raise ContentError(
            f"a link of this size has {-(-rows * cols // 5)} digits of 0-9 and a-v", line
        )
    digits = np.frombuffer(found[2].lower().encode(), np.uint8)
    values = digits - np.where(digits > ord("9"), np.uint8(ord("a") - 10), np.uint8(ord("0")))
    return rows, cols, None, np.unpackbits(values[:, None], axis=1)[:, 3:].ravel()
