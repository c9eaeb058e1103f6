"""Boards dealt in groups, and counted by rolling sums or by shifts, against plain references."""

import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, geometries

import minesweeper as ms

# On both sides of each limit: a vector of cells, a window's margin, a window, and having shifts.
SHAPES = [(2, 1), (2, 15), (4, 8), (2, 17), (16, 30), (6, 80), (6, 81), (32, 64), (34, 61)]
KINDS = [*KINDS_OF_GEOMETRY, ("knight", (True, True), 0)]


@pytest.mark.parametrize("cols", range(14, 35))
def test_classic_groups_of_every_width(cols):
    for rows in 1, 2, 3, 7:
        for mines in *range(8), rows * cols // 2, rows * cols - 1:
            boards = ms.generate(rows, cols, mines, seed=2, start=(0, 1), count=8)
            singles = [
                ms.generate(rows, cols, mines, seed=2, start=(0, 1), index=index)
                for index in range(8)
            ]
            assert np.array_equal(boards, singles)
        assert boards[0].tolist() == reference.board(rows, cols, mines, 2, 0, (0, 1), "safe")


def test_a_group_with_the_most_picks():
    boards = ms.generate(32, 64, 1024, seed=2, count=8)
    for index, board in enumerate(boards):
        assert np.array_equal(board, ms.generate(32, 64, 1024, seed=2, index=index))


@pytest.mark.parametrize("kind", KINDS, ids=str)
@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_groups_on_a_geometry(kind, shape):
    geometry, links = geometries(*shape, *kind)
    for share in 0.2, 0.8:
        mines = int(share * (len(links) - 1))
        options = {"mines": mines, "seed": 3, "start": (0, 0), "geometry": geometry}
        boards = ms.generate(count=13, **options)  # a full group, and one with spare lanes
        singles = [ms.generate(index=index, **options) for index in range(13)]
        assert np.array_equal(boards, singles)
        assert np.array_equal(ms.count_neighbors(boards == ms.MINE, geometry=geometry), boards)
        assert boards[7].tolist() == reference.board(*shape, mines, 3, 7, (0, 0), "safe", links)


@pytest.mark.parametrize("distances", [8, 9])
def test_a_table_with_the_most_shifts_and_with_too_many(distances):
    """Each row links its first cell to one other, at a distance of its own, which is two shifts."""
    table = np.full((distances, 12, 1), -1)
    mines = np.zeros((distances, 12), bool)
    expected = np.zeros((distances, 12), np.uint8)
    for row in range(distances):
        table[row, 0] = row * 12 + row + 1
        table[row, row + 1] = row * 12
        mines[row, 0] = True
        expected[row, 0] = ms.MINE
        expected[row, row + 1] = 1
    geometry = ms.Geometry(distances, 12, neighbors=table)
    assert np.array_equal(ms.count_neighbors(mines, geometry=geometry), expected)
