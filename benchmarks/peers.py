"""The fastest ways that we know to do our work without us."""

import ms_toollib
import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

Bytes = NDArray[np.uint8]
rng = np.random.default_rng(0)


def as_lists(board: Bytes) -> list[list[int]]:
    """ms_toollib takes lists of rows, with -1 for a mine."""
    return np.where(board == 9, -1, board.astype(int)).tolist()


def numpy_count(mask: Bytes) -> Bytes:
    """A separable 3x3 sum on one flat padded buffer, far faster than ndimage.correlate."""
    *lead, rows, cols = mask.shape
    width = cols + 1
    flat = np.zeros(mask.size // (rows * cols) * (rows + 1) * width + 2 * width + 2, np.uint8)
    inner = flat[width + 1 : -width - 1]
    inner.reshape(*lead, rows + 1, width)[..., :rows, :cols] = mask
    across = flat[:-2] + flat[1:-1]
    across += flat[2:]
    total = across[: -2 * width] + across[width:-width]
    total += across[2 * width :]
    total |= -inner
    return np.ascontiguousarray(total.reshape(*lead, rows + 1, width)[..., :rows, :cols])


def numpy_many(rows: int, cols: int, mines: int, count: int, chunk: int = 2000) -> Bytes:
    """Floyd's sampling, vectorised across boards."""
    cells = rows * cols
    boards, base = np.empty((count, rows, cols), np.uint8), np.arange(chunk) * cells
    for first in range(0, count, chunk):
        mask = np.zeros(chunk * cells, np.uint8)
        for last in range(cells - mines, cells):
            drawn = base + rng.integers(0, last + 1, chunk)
            mask[last::cells] = mask[drawn]
            mask[drawn] = 1
        boards[first : first + chunk] = numpy_count(mask.reshape(chunk, rows, cols))
    return boards


def numpy_large(side: int, mines: int) -> Bytes:
    """A coin for each cell, then a top-up to the exact count: far faster than rng.shuffle."""
    cells, missing = side * side, -1
    while missing < 0:
        coins = rng.bit_generator.random_raw(cells // 8 + 1).view(np.uint8)[:cells]
        mask = (coins < 256 * mines // cells).view(np.uint8)
        missing = mines - np.count_nonzero(mask)
    while missing:
        mask[rng.integers(0, cells, missing)] = 1
        missing = mines - np.count_nonzero(mask)
    return numpy_count(mask.reshape(side, side))


def scipy_flood(board: Bytes, cell: tuple[int, int]) -> NDArray[np.bool_]:
    labels = ndimage.label(board == 0, np.ones((3, 3)))[0]
    zeros = np.pad(labels == labels[cell], 1)
    across = zeros[:, :-2] | zeros[:, 1:-1] | zeros[:, 2:]
    return across[:-2] | across[1:-1] | across[2:]


def greedy_game(rows: int, cols: int, mines: int) -> bool:
    """ms_toollib ships no player, so: its deductions, then its safest cell, corners first."""
    board = ms_toollib.laymine(rows, cols, mines, 0, 0)
    view, clicks = [[10] * cols for _ in range(rows)], [(0, 0)]
    while all(board[row][col] >= 0 for row, col in clicks):
        view = ms_toollib.refresh_board(board, view, clicks)
        if sum(row.count(10) + row.count(11) for row in view) == mines:
            return True
        *_, clicks, found = ms_toollib.solve_direct(*ms_toollib.refresh_matrixs(view)[:3], view)
        for row, col in found:
            view[row][col] = 11
        if not clicks and not found:
            risk = ms_toollib.cal_probability_onboard(view, mines)[0]
            hidden = [
                (risk[row][col], -(row in (0, rows - 1)) - (col in (0, cols - 1)), row, col)
                for row in range(rows)
                for col in range(cols)
                if view[row][col] == 10
            ]
            clicks = [cell[2:] for cell in hidden if cell[0] == 0] or [min(hidden)[2:]]
    return False
