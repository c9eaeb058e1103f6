import json

import numpy as np
import pytest
from helpers import mask, outside_file

import minesweeper as ms

WIDTHS = [*range(1, 36), 63, 64, 65, 127, 128, 129, 2047, 2048, 2049, 2070, 4200]


def expected(masks):
    padded = np.pad(masks, [(0, 0)] * (masks.ndim - 2) + [(1, 1), (1, 1)])
    windows = np.lib.stride_tricks.sliding_window_view(padded, (3, 3), axis=(-2, -1))
    return np.where(masks, ms.MINE, windows.sum(axis=(-2, -1)))


@pytest.mark.parametrize("cols", WIDTHS)
def test_counts_at_every_vector_boundary(cols):
    rng = np.random.default_rng(cols)
    for rows in (1, 2, 3, 17, 7000 // cols + 1):
        for density in (0.2, 0.9):
            masks = rng.random((2, rows, cols)) < density
            assert np.array_equal(ms.count_neighbors(masks), expected(masks))
        board = ms.generate(rows, cols, rows * cols // 3, seed=cols)  # counts in place
        assert np.array_equal(board, expected(board == ms.MINE))


@pytest.mark.parametrize("shape", [(3, 3), (16, 30), (300, 20), (3, 200), (2, 2050)])
def test_a_code_above_one_is_found_anywhere(shape):
    for cell in (0, shape[1], shape[0] * shape[1] - 1):
        grid = np.zeros(shape, np.uint8)
        grid.flat[cell] = 2
        with pytest.raises(ValueError, match="mask must hold codes from 0 to 1, got 2"):
            ms.count_neighbors(grid)


@pytest.mark.parametrize("dtype", [bool, np.int8, np.uint8, np.int64, np.uint64, ">u2"])
def test_any_integer_type_and_strides(dtype):
    masks = (np.random.default_rng(0).random((40, 50)) < 0.3).astype(dtype)
    for given in (masks, masks.T, masks[::-2, 1::3], masks.tolist()):
        board = ms.count_neighbors(given)
        assert board.flags.c_contiguous
        assert np.array_equal(board, expected(np.array(given, bool)))


def test_out_may_be_the_mask():
    grid = ms.place_mines(300, 300, 20_000, seed=1).astype(np.uint8)
    assert ms.count_neighbors(grid, out=grid) is grid
    assert np.array_equal(grid, ms.generate(300, 300, 20_000, seed=1))


def test_exercism_grids():
    for case in json.loads(outside_file("annotate.json").read_text())["cases"]:
        if any(case["input"]):
            text = ms.render_text(ms.count_neighbors(mask(case["input"])))
            assert [line[::2] for line in text.split("\n")] == case["expected"]
        else:
            with pytest.raises(ValueError, match="mask must have"):
                ms.count_neighbors(mask(case["input"]))


def test_any_byte_but_zero_is_true_in_a_bool_mask():
    plain = ms.place_mines(9, 40, 60, seed=1)
    loud = (plain * np.uint8(255)).view(bool)
    board = ms.count_neighbors(plain)
    assert np.array_equal(ms.count_neighbors([loud, loud]), [board, board])
    assert np.array_equal(ms.Game.from_board(loud).board, board)
    assert ms.metrics(loud) == ms.metrics(board)
    assert np.array_equal(ms.count_neighbors(loud, out=loud.view(np.uint8)), board)
