"""`explain` where the total decides, so that every mine on a large board may matter."""

import numpy as np
import pytest

import minesweeper as ms


def walled_corner(side):
    """A cleared board with no flags, but for an empty 3x3 corner behind a wall of mines."""
    mined = np.random.default_rng(side).random((side, side)) < 0.1
    mined[:6, :6] = False
    mined[3, :4] = mined[:4, 3] = True
    view = np.where(mined, ms.HIDDEN, ms.count_neighbors(mined))
    view[:3, :3] = ms.HIDDEN
    return view, mined


@pytest.mark.parametrize("side", [20, 316, 1000])
def test_a_walled_corner_needs_every_mine(side):
    view, mined = walled_corner(side)
    *lemmas, last = ms.explain(view, mined.sum())
    assert (last.numbers, last.total, last.safe) == ([], True, list(np.ndindex(3, 3)))
    proved = np.zeros_like(mined)
    for step in lemmas:
        ((row, col),) = step.numbers
        around = np.s_[max(row - 1, 0) : row + 2, max(col - 1, 0) : col + 2]
        hidden = view[around] == ms.HIDDEN
        assert hidden.sum() == view[row, col]
        assert np.count_nonzero(hidden & ~proved[around]) == len(step.mines) > 0
        proved[around] |= hidden
    assert np.array_equal(proved, mined)


def test_a_total_that_counts_safe_cells_needs_no_other_mine():
    """The total leaves one safe cell, and each of two numbers has one beside it."""
    _, mined = walled_corner(600)
    mined[:3, :8] = True
    mined[0, 1:4] = False
    mined[3:5, :10] = mined[:5, 8:10] = False
    mined[2, :8] = mined[:3, 7] = True
    view = np.where(mined, ms.HIDDEN, ms.count_neighbors(mined))
    view[:2, :7] = ms.MINE
    view[0, :5] = ms.HIDDEN, 4, ms.HIDDEN, 4, ms.HIDDEN
    first, last = ms.explain(view, mined.sum())
    assert (first.numbers, first.total) == ([(0, 1)], True)
    assert len(first.mines) == np.count_nonzero(view == ms.HIDDEN) - 2
    assert (last.numbers, last.total, last.safe) == ([(0, 3)], False, [(0, 2)])
