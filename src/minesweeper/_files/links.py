"""Boards that fit on one line: Simon Tatham's game IDs, and PTTACG links."""

import hashlib
import re
from urllib.parse import unquote

import numpy as np

from minesweeper._core import count_neighbors
from minesweeper._files.records import ContentError, Request
from minesweeper._values import BEGINNER, EXPERT, INTERMEDIATE, Cells

_TATHAM = re.compile(
    r"(?:[^#\s]*+#)??"  # the address of a page
    r"(?P<cols>[0-9]{1,9})x(?P<rows>[0-9]{1,9})(?:n(?P<mines>[0-9]{1,10}))?[a-zA-Z0-9]{0,20}+"
    r"(?:(?::|%3[Aa])(?P<layout>\S*+)|(?:#|%23)\w++)"  # a layout, or a seed
)
_PTTACG_LEVELS = {"1": BEGINNER, "2": INTERMEDIATE, "3": EXPERT}


def is_link(line: str) -> bool:
    """Return whether a line is a game ID or a link, and nothing else."""
    line = line.strip()
    return bool(_TATHAM.fullmatch(line)) or (" " not in line and len(_pttacg_fields(line)) == 2)


def read(text: str, request: Request) -> Cells:
    """Return the board in a game ID or a link."""
    found = _TATHAM.fullmatch(text)
    mask = _tatham(found, request) if found else _pttacg(_pttacg_fields(text), request)
    if not mask.size:
        raise ContentError("its size is zero")
    return count_neighbors(mask)


def _tatham(found: re.Match[str], request: Request) -> Cells:
    rows, cols = int(found["rows"]), int(found["cols"])
    request.check(rows * cols)
    if found["layout"] is None or found["layout"].startswith("r"):
        advice = "Make the first click, then copy the game ID (not the seed) again"
        raise ContentError(f"this game ID holds a random seed, not the mines. {advice}")
    digits = (rows * cols + 3) // 4
    layout = re.fullmatch(r"(?:[0-9]++,[0-9]++,)?([mu]?)([0-9a-fA-F]*+)", unquote(found["layout"]))
    if not layout or len(layout[2]) != digits:
        raise ContentError(f"a game ID of this size must end in {digits} hex digits")
    data = np.frombuffer(bytearray.fromhex(layout[2] + "0" * (digits % 2)), np.uint8)
    if layout[1] == "m":  # scrambled: each half is XORed with a stream of hashes of the other
        first, second = np.split(data, [len(data) // 2])
        second ^= _stream(first.tobytes(), len(second))
        spare_bits = -(rows * cols) % 8  # which were zero when the second half was hashed
        second[-1:] &= (0xFF << spare_bits) & 0xFF
        first ^= _stream(second.tobytes(), len(first))
    mask = np.unpackbits(data, count=rows * cols).reshape(rows, cols)
    if found["mines"] and int(found["mines"]) != mask.sum():
        raise ContentError("its layout does not have the stated number of mines")
    return mask


def _stream(key: bytes, length: int) -> Cells:
    keyed, digests = hashlib.sha1(key, usedforsecurity=False), []
    for number in range(length // keyed.digest_size + 1):
        block = keyed.copy()
        block.update(b"%d" % number)
        digests.append(block.digest())
    return np.frombuffer(b"".join(digests), np.uint8, length)


def _pttacg_fields(text: str) -> dict[str, str]:
    return dict(re.findall(r"(?:^|[?&])([bm])=([^&#]*+)", text))


def _pttacg(fields: dict[str, str], request: Request) -> Cells:
    size, mines = fields["b"], fields["m"]
    if not re.fullmatch("[123]|[0-9]{2,18}", size):
        raise ContentError("b= must be a level from 1 to 3, or a width and a height, as in b=3016")
    half = len(size) // 2
    rows, cols, _ = _PTTACG_LEVELS.get(size) or (int(size[half:]), int(size[:half]), None)
    request.check(rows * cols)
    digits = (rows * cols + 4) // 5
    if len(mines) != digits or not re.fullmatch("[0-9a-vA-V]*", mines):
        raise ContentError(f"for this size, the link's m= must have {digits} digits (0-9, a-v)")
    bits = format(int(mines or "0", 32), f"0{5 * digits}b")
    return np.frombuffer(bits.encode(), np.uint8, rows * cols).reshape(rows, cols) - ord("0")
