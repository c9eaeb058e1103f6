"""Fields of scattered numbers, whose graphs are small in one order and vast in another."""

import numpy as np
import pytest
from helpers import cells, outside_cases

import minesweeper as ms

# Arguments of field(). Each is past the work limit in the usual order.
SHAPES = [(10, 30, 2), (10, 30, 0), (10, 30, 4), (9, 40, 3), (40, 40, 11, 0.27)]


def orientations(grid):
    return [np.rot90(side, turns) for side in (grid, grid.T) for turns in range(4)]


def field(rows, cols, seed, open_share=None):
    """A view and its mines. Its numbers lie at random, or else in a lattice."""
    rng = np.random.default_rng(seed)
    is_open = np.zeros((rows, cols), bool)
    is_open[::2, ::2] = True
    if open_share:
        is_open = rng.random((rows, cols)) < open_share
    is_mine = (rng.random((rows, cols)) < 0.42) & ~is_open
    view = np.where(is_open, ms.count_neighbors(is_mine), ms.HIDDEN)
    return view.astype(np.uint8), int(is_mine.sum())


def assert_solved_in_every_orientation(view, mines, expected):
    for turned, risks in zip(orientations(view), orientations(expected), strict=True):
        found = ms.probabilities(turned, mines)
        np.testing.assert_allclose(found, risks, rtol=0, atol=1e-9)
        is_safe = (found == 0) & (turned == ms.HIDDEN)

        hint = ms.hint(turned, mines)
        assert hint.risk == pytest.approx(risks[hint.row, hint.col], abs=1e-9)
        assert (hint.risk == 0) == is_safe.any()

        steps = ms.explain(turned, mines)
        assert bool(steps) == is_safe.any()
        assert all(is_safe[cell] for step in steps or [] for cell in step.safe)

        board = ms.sample_boards(turned, mines, seed=1)
        assert ((board == turned) | (turned == ms.HIDDEN)).all()
        assert np.count_nonzero(board == ms.MINE) == mines


def test_outside_fields():
    for case in outside_cases("scattered.jsonl"):
        expected = np.array(case["probabilities"])
        assert_solved_in_every_orientation(cells(case["view"]), case["mines"], expected)


@pytest.mark.parametrize("shape", SHAPES, ids=str)
def test_generated_fields(shape):
    view, mines = field(*shape)
    risks = ms.probabilities(view, mines)
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(risks, 1), (3, 3))
    is_open = view != ms.HIDDEN
    np.testing.assert_allclose(windows.sum(axis=(2, 3))[is_open], view[is_open], atol=1e-9)
    assert risks.sum() == pytest.approx(mines)
    assert_solved_in_every_orientation(view, mines, risks)


def test_a_geometry_is_reordered_too():
    view, mines = field(*SHAPES[0])
    risks = ms.probabilities(view, mines, geometry=ms.Geometry(*view.shape))
    np.testing.assert_allclose(risks, ms.probabilities(view.T, mines).T, atol=1e-9)


def test_a_wide_field_among_other_components():
    view, mines = field(*SHAPES[0])
    wall = np.full((1, view.shape[1]), ms.HIDDEN, np.uint8)
    both = np.vstack([view, wall, wall, view[::-1]])
    risks = ms.probabilities(both, 2 * mines + 20)
    np.testing.assert_allclose(risks, risks[::-1], atol=1e-9)
    assert risks.sum() == pytest.approx(2 * mines + 20)


def test_a_wrong_total_in_a_wide_field_is_named():
    view, _ = field(*SHAPES[0])
    with pytest.raises(ValueError, match="no board fits"):
        ms.probabilities(view, 5)
