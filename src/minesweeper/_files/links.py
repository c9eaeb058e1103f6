"""Boards that fit on one line: Simon Tatham's game IDs, and PTTACG links."""

import hashlib
import re
from urllib.parse import unquote

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.request import ContentError, Reading, Request
from minesweeper._values import BEGINNER, EXPERT, INTERMEDIATE, Cells

# Tatham's own pages put an ID after a #.
_TATHAM = re.compile(
    r"(?:[^#\s]*+#)??(?P<cols>[0-9]{1,9})x(?P<rows>[0-9]{1,9})(?:n(?P<mines>[0-9]{1,10}))?"
    r"[a-zA-Z0-9]{0,20}+(?P<game>(?:[:#]|%3A|%23)\S*+)"
)
_PTTACG_SIZE = re.compile(r"(?:^|[?&])b=([0-9]{1,18}+)(?:[&#]|$)")
_PTTACG_MINES = re.compile(r"(?:^|[?&])m=([^&#]*+)")
_PTTACG_LEVELS = {"1": BEGINNER, "2": INTERMEDIATE, "3": EXPERT}
_BASE_32 = bytes.maketrans(b"0123456789abcdefghijklmnopqrstuv", bytes(range(32)))


def is_link(line: str) -> bool:
    """Return whether a line is a game ID or a link, and nothing else."""
    line = line.strip()
    if found := _TATHAM.fullmatch(line):
        return re.match(r"#[^#]*[^#0-8]|#[0-9]+$|[^#]", found["game"]) is not None  # or it is a row
    return " " not in line and all(key.search(line) for key in (_PTTACG_SIZE, _PTTACG_MINES))


def read(text: str, request: Request, line: int) -> Reading:
    """Return the board of a line that `is_link`."""
    found = _TATHAM.fullmatch(text)
    mask = _tatham(found, request, line) if found else _pttacg(text, request, line)
    if not mask.size or (found and found["mines"] and int(found["mines"]) != mask.sum()):
        raise ContentError("its layout does not fit its size and its mines", line)
    return request.board(count_neighbors(mask), line)


def _tatham(found: re.Match[str], request: Request, line: int) -> Cells:
    rows, cols, game = int(found["rows"]), int(found["cols"]), unquote(found["game"])
    request.check(rows * cols, line)
    if game.startswith(("#", ":r")):
        cause = "this game ID holds a seed and no layout: copy it after a first click"
        raise ContentError(cause, line)
    digits = (rows * cols + 3) // 4
    layout = re.fullmatch(r":(?:[0-9]++,[0-9]++,)?([mu]?)([0-9a-fA-F]*+)", game)
    if not layout or len(layout[2]) != digits:
        raise ContentError(f"a game ID of this size ends in {digits} hex digits", line)
    data = np.frombuffer(bytearray.fromhex(layout[2] + "0" * (digits % 2)), np.uint8)
    if layout[1] == "m":  # masked: each half is XORed with a stream that the other half keys
        first, second = np.split(data, [len(data) // 2])
        second ^= _stream(first.tobytes(), len(second))
        spare_bits = -(rows * cols) % 8
        second[-1:] &= (0xFF << spare_bits) & 0xFF
        first ^= _stream(second.tobytes(), len(first))
    return np.unpackbits(data, count=rows * cols).reshape(rows, cols)


def _stream(key: bytes, length: int) -> Cells:
    keyed, digests = hashlib.sha1(key, usedforsecurity=False), []
    for number in range(length // keyed.digest_size + 1):
        block = keyed.copy()
        block.update(b"%d" % number)
        digests.append(block.digest())
    return np.frombuffer(b"".join(digests), np.uint8, length)


def _pttacg(text: str, request: Request, line: int) -> Cells:
    size, mines = (key.findall(text)[0] for key in (_PTTACG_SIZE, _PTTACG_MINES))
    half = len(size) // 2
    rows, cols, _ = _PTTACG_LEVELS.get(size) or (int(size[half:]), int(size[:half] or 0), None)
    request.check(rows * cols, line)
    digits = (rows * cols + 4) // 5
    if len(mines) != digits or not re.fullmatch("[0-9a-vA-V]*", mines):
        raise ContentError(f"a link of this size has {digits} digits of 0-9 and a-v", line)
    values = np.frombuffer(mines.lower().encode().translate(_BASE_32), np.uint8)
    five_bits_each = np.unpackbits(values[:, None], axis=1)[:, 3:]
    return five_bits_each.ravel()[: rows * cols].reshape(rows, cols)
