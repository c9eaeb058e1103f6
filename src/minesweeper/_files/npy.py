"""NumPy's `.npy` format, with one array or several in a row.

The header is read here, since NumPy's own reader may warn, and trusts the size that it claims.
"""

import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from minesweeper._core import count_neighbors
from minesweeper._files import lists
from minesweeper._files.records import ContentError, Reading, Request
from minesweeper._values import FLAG, MINE

SIGNATURE = b"\x93NUMPY"
_DTYPE = re.compile(rb"""descr['"]: *+['"]([<>|=]?(?:b1|[iu][1248]|f[248]))['"]""")
_ORDER = re.compile(rb"""fortran_order['"]: *+(True|False)""")
_SHAPE = re.compile(rb"""shape['"]: *+\(([0-9L, ]{0,80})\)""")


def read(data: bytes, request: Request) -> Iterator[Reading]:
    for stack in _stacks(data, request):
        if not request.position or stack.dtype == bool:
            yield from map(request.board, _boards(stack))
        elif np.isin(stack, range(FLAG + 1)).all():
            yield from ((view.astype(np.uint8, order="C"), None) for view in stack)
        else:  # -1 may be a mine or a hidden cell, as in a text
            yield from (lists.of_rows(view.tolist(), request) for view in stack)


def _stacks(data: bytes, request: Request) -> Iterator[NDArray[Any]]:
    at = 0
    while at < len(data):
        # Six bytes of signature, two of version, and the header's length in two or four.
        start = at + (10 if data.startswith(b"\1", at + 6) else 12)
        end = start + int.from_bytes(data[at + 8 : start], "little")
        dtype, order, sides = (key.search(data, start, end) for key in (_DTYPE, _ORDER, _SHAPE))
        if not data.startswith(SIGNATURE, at) or not order or not sides:
            raise ContentError("it is a damaged .npy file")
        if not dtype:
            raise ContentError("the array must hold integers, floats or bools")
        shape = tuple(map(int, re.findall(b"[0-9]+", sides[1])))
        if len(shape) not in (2, 3) or 0 in shape[-2:]:
            raise ContentError(f"the array must be a grid or a stack of grids, got shape {shape}")
        request.check(math.prod(max(1, side) for side in shape))  # an empty stack has a size too
        item = np.dtype(dtype[1].decode())
        at = end + math.prod(shape) * item.itemsize
        if at > len(data):
            raise ContentError("it is a damaged .npy file: it ends before its array does")
        layout: Any = "F" if order[1] == b"True" else "C"
        yield np.ndarray(shape, item, data, end, order=layout).reshape(-1, *shape[-2:])


def _boards(stack: NDArray[Any]) -> NDArray[np.uint8]:
    is_mask = ((stack == 0) | (stack == 1)).all(axis=(1, 2), keepdims=True)
    mines = np.where(is_mask, stack == 1, (stack == MINE) | (stack == -1))
    boards = count_neighbors(mines)
    wrong = ~is_mask & ~mines & (stack != boards)
    if wrong.any():
        grid, row, col = at = np.unravel_index(wrong.argmax(), wrong.shape)
        cause = f"is {stack[at]:g}, but a board must have a mine (9) or {boards[at]} there"
        raise ContentError(f"cell ({row}, {col}) of grid {grid} {cause}")
    return boards
