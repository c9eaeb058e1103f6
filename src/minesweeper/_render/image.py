"""Boards and views as pictures, with NumPy alone."""

from __future__ import annotations

import functools
import itertools
import struct
import zlib
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np

from minesweeper._core import checked_board, checked_cells, checked_positive
from minesweeper._render.text import is_hexagonal
from minesweeper._ruled import geometry_of
from minesweeper._values import FLAG, HIDDEN, MINE, SAFE, VOID, Cells, public

if TYPE_CHECKING:
    from numpy.typing import ArrayLike, NDArray

    from minesweeper._geometry import Geometry

_LARGEST_CELL = 512
_BLACK, _WHITE, _RED = (0, 0, 0), (255, 255, 255), (225, 0, 0)
_FACE, _FLOOR, _SHADOW = (192, 192, 192), (208, 208, 208), (128, 128, 128)
_BEYOND, _BLAST = (43, 48, 59), (235, 90, 80)
_CENTRE = 0.52 + 0.52j  # of a tile's face, beside the line on its top and left
_MISSED_MINE, _WRONG_FLAG = SAFE + 1, SAFE + 2  # tiles beyond the cell codes

# Each digit's colour, and its stroke through points "xy" on a grid 6 wide and 8 high.
_DIGITS = {
    1: ((0, 0, 255), "12 30 38 18 58"),
    2: ((0, 123, 0), "01 10 50 61 63 06 08 68"),
    3: (_RED, "00 50 61 63 54 24 54 65 67 58 08"),
    4: ((0, 0, 123), "20 05 65 55 50 58"),
    5: ((123, 0, 0), "60 00 04 54 65 67 58 08"),
    6: ((0, 123, 123), "50 10 01 07 18 58 67 65 54 04"),
    7: (_BLACK, "00 60 62 38"),
    8: ((105, 105, 105), "14 03 01 10 50 61 63 54 14 05 07 18 58 67 65 54"),
}


def _stroke(points: NDArray[Any], radius: float, *corners: complex) -> NDArray[np.bool_]:
    """Which points lie within `radius` of the line through these corners."""
    covered = np.zeros(points.shape, bool)
    for start, end in itertools.pairwise(corners):
        # How far along the segment its nearest point lies, from 0 to 1.
        along = ((points - start) / (end - start)).real.clip(0, 1)
        covered |= abs(points - start - along * (end - start)) < radius
    return covered


def _draw_backgrounds(tiles: Cells, points: NDArray[Any], size: int) -> None:
    """Open cells are flat, with a line on the top and left. Closed cells are raised."""
    x, y = points.real, points.imag
    tiles[:MINE] = _FLOOR
    tiles[MINE] = _BLAST
    line_width = max(1, size // 24) / max(size, 4)
    tiles[:HIDDEN, np.minimum(x, y) < line_width] = _SHADOW

    bevel_width = max(1, size // 8) / max(size, 8)
    bevel = np.maximum(abs(x - 0.5), abs(y - 0.5)) > 0.5 - bevel_width
    top_left = x + y < 1
    tiles[HIDDEN:] = _FACE
    tiles[HIDDEN:, bevel & top_left] = _WHITE
    tiles[HIDDEN:, bevel & ~top_left] = _SHADOW
    tiles[VOID] = _BEYOND
    tiles[SAFE] = tiles[_MISSED_MINE] = tiles[0]


def _draw_mine(tile: Cells, points: NDArray[Any]) -> None:
    for spike in 0.37, 0.37j, 0.24 + 0.24j, 0.24 - 0.24j:
        tile[_stroke(points, 0.035, _CENTRE - spike, _CENTRE + spike)] = _BLACK
    tile[abs(points - _CENTRE) < 0.26] = _BLACK
    glint = abs(points - (0.43 + 0.43j)) < 0.065
    tile[glint] = _WHITE


def _draw_flag(tile: Cells, points: NDArray[Any]) -> None:
    x, y = points.real, points.imag
    pole = _stroke(points, 0.035, 0.55 + 0.3j, 0.55 + 0.74j)
    foot = _stroke(points, 0.05, 0.33 + 0.75j, 0.7 + 0.75j)
    cloth = (x < 0.59) & (abs(y - 0.37) < (x - 0.22) * 0.52)
    tile[pole | foot] = _BLACK
    tile[cloth] = _RED


@functools.lru_cache(maxsize=8)
def _tiles(size: int) -> Cells:
    """A tile for each cell code. Points are complex numbers, x + y * 1j, in a unit square."""
    fine = max(1, min(4, 256 // size))  # drawn larger and then shrunk, for smooth edges
    ticks = (np.arange(size * fine) + 0.5) / (size * fine)
    points = ticks + ticks[:, None] * 1j
    tiles = np.empty((_WRONG_FLAG + 1, *points.shape, 3), np.uint8)
    _draw_backgrounds(tiles, points, size)
    for digit, (colour, path) in _DIGITS.items():
        on_grid = [complex(int(xy[0]), int(xy[1])) for xy in path.split()]
        corners = [0.33 + 0.26j + 0.064 * corner for corner in on_grid]
        tiles[digit, _stroke(points, 0.07, *corners)] = colour
    ring = abs(abs(points - _CENTRE) - 0.17) < 0.05
    tiles[SAFE, ring] = _SHADOW
    _draw_mine(tiles[MINE], points)
    _draw_mine(tiles[_MISSED_MINE], points)
    _draw_flag(tiles[FLAG], points)
    _draw_flag(tiles[_WRONG_FLAG], points)
    for slant in 0.33 + 0.33j, 0.33 - 0.33j:
        tiles[_WRONG_FLAG, _stroke(points, 0.05, _CENTRE - slant, _CENTRE + slant)] = _BLACK
    shrunk: Cells = tiles.reshape(-1, size, fine, size, fine, 3).mean(axis=(2, 4)).astype(np.uint8)
    return shrunk


@public
def render_image(
    cells: ArrayLike,
    *,
    cell_size: SupportsIndex = 24,
    board: ArrayLike | None = None,
    geometry: Geometry | None = None,
) -> Cells:
    """Draw a board or a view as a uint8 RGB array. Each cell is `cell_size` pixels square.

    To draw the end of a game, give the view and its `board`. A mine that was clicked has a red
    background, a mine that was still hidden has a grey one, and a wrong flag is crossed out. After
    a win, the hidden mines show as flags.

    On a hexagonal grid, odd rows are shifted to the right, so the picture is half a cell wider.

    >>> ms.render_image(ms.Game(*ms.EXPERT).view, cell_size=10).shape
    (160, 300, 3)
    """
    geometry = geometry_of(cells=cells, board=board) if geometry is None else geometry
    grid = checked_cells(cells, geometry)
    size = checked_positive(cell_size, "cell_size", _LARGEST_CELL)
    if board is not None:
        mined = checked_board(board, geometry, grid) == MINE
        won = not (~mined & np.isin(grid, (HIDDEN, FLAG))).any()
        grid = np.select(
            [mined & (grid == HIDDEN), ~mined & (grid == FLAG)],
            [np.uint8(FLAG if won else _MISSED_MINE), np.uint8(_WRONG_FLAG)],
            grid,
        )
    rows, cols = grid.shape
    # One lookup gives the axes in a picture's order: row, y in the tile, column, x, colour.
    pixels = _tiles(size)[grid[:, None, :], np.arange(size)[:, None]]
    pixel_rows = pixels.reshape(rows, size, cols * size, 3)
    if is_hexagonal(geometry):
        shifted = np.full((rows, size, cols * size + size // 2, 3), _BEYOND, np.uint8)
        shifted[::2, :, : cols * size] = pixel_rows[::2]
        shifted[1::2, :, size // 2 :] = pixel_rows[1::2]
        pixel_rows = shifted
    return np.ascontiguousarray(pixel_rows).reshape(rows * size, -1, 3)


def encode_png(image: Cells) -> bytes:
    """Return an RGB array as a PNG file."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)

    height, width, _ = image.shape
    lines = np.pad(image.reshape(height, -1), [(0, 0), (1, 0)])  # each starts with filter 0
    # 8 bits a channel, colour type 2 (RGB), and the default compression, filters and order.
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
    body = chunk(b"IDAT", zlib.compress(lines.tobytes()))
    return b"\x89PNG\r\n\x1a\n" + header + body + chunk(b"IEND", b"")
