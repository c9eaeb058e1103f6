import dataclasses
import pickle

import numpy as np
import pytest
import reference
from helpers import cells, mask, outside_cases

import minesweeper as ms


@pytest.mark.parametrize("cols", [1, 2, 9, 30, 63, 64, 65, 128, 200])
def test_against_a_plain_search(cols):
    for rows in (1, 2, 1500 // cols):
        for density in (0, 0.05, 0.12, 0.2, 0.55, 1):
            board = ms.generate(rows, cols, int(rows * cols * density), seed=cols)
            assert ms.metrics(board) == ms.Metrics(*reference.metrics(board.tolist()))


@pytest.mark.parametrize("name", ["metrics.jsonl", "played.jsonl"])
def test_outside_boards(name):
    for case in outside_cases(name):
        expected = ms.Metrics(case["bbbv"], case["openings"], case["islands"])
        assert ms.metrics(mask(case["board"])) == expected


def test_a_huge_empty_board():
    assert ms.metrics(np.zeros((4096, 4096), np.uint8)) == ms.Metrics(1, 1, 0)


def test_the_result_and_a_wrong_board():
    result = ms.metrics(cells("1*10"))
    assert dataclasses.astuple(pickle.loads(pickle.dumps(result))) == (2, 1, 1)
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.bbbv = 0
    with pytest.raises(ValueError, match="board has 2"):
        ms.metrics(cells("*2"))


def test_groups_within_the_holes_of_groups_in_every_place_of_a_stack():
    row, col = np.ogrid[:31, :27]
    rings = [np.maximum(abs(row - 15), abs(col - 13)) % gap == gap - 1 for gap in range(2, 9)]
    boards = ms.count_neighbors(rings + [np.roll(ring, 5, axis=0) for ring in rings])
    expected = [reference.metrics(board.tolist()) for board in boards]
    for first in range(4):
        found = ms.metrics(boards[first:])
        assert list(zip(found.bbbv, found.openings, found.islands, strict=True)) == expected[first:]


@pytest.mark.parametrize("size", [ms.BEGINNER, ms.EXPERT, (16, 30, 40), (60, 60, 700)])
def test_the_kernel_equals_the_general_path(size):
    boards = ms.generate(*size, seed=1, count=2001)
    kernel, general = ms.metrics(boards), ms.metrics(boards, geometry=ms.Geometry(*size[:2]))
    assert np.array_equal(dataclasses.astuple(kernel), dataclasses.astuple(general))
