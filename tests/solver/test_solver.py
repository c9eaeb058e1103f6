import math
from collections import Counter
from fractions import Fraction

import brute_force
import numpy as np
import pytest
from helpers import assert_even, cells, lattice, outside_cases
from hypothesis import given, settings
from hypothesis import strategies as st

import minesweeper as ms

ON_VIEWS = [ms.probabilities, ms.hint, ms.sample_boards]


@st.composite
def small_views(draw):
    """Mostly true views, some with a wrong number or a wrong total."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, cols = draw(st.sampled_from([(1, 1), (1, 9), (8, 1), (2, 7), (3, 5), (4, 4), (5, 4)]))
    mines = int(rng.integers(0, rows * cols // 2 + 2))
    view = ms.generate(rows, cols, mines, seed=rng.integers(2**32))
    order = rng.permutation(view.size)
    order = order[np.argsort(view.flat[order] + rng.integers(0, 12, view.size) < ms.MINE)]
    hidden = order[: rng.integers(1, 13)]
    view.flat[hidden] = rng.choice([ms.HIDDEN, ms.FLAG], len(hidden), p=[0.8, 0.2])
    if rng.random() < 0.1:
        view.flat[order[-1]] = rng.integers(0, 5)
    return view, min(mines + int(rng.random() < 0.15), view.size)


@given(small_views())
@settings(max_examples=600)
def test_against_brute_force(case):
    view, mines = case
    boards = brute_force.fitting_boards(view, mines)
    if len(boards) == 0:
        for call in ON_VIEWS:
            with pytest.raises(ValueError, match="no board fits"):
                call(view, mines)
        return
    expected, risks = (boards == ms.MINE).mean(axis=0), ms.probabilities(view, mines)
    np.testing.assert_allclose(risks, expected, rtol=1e-12, atol=0)
    assert np.array_equal(risks == 1, expected == 1)
    sampled = ms.sample_boards(view, mines, count=5, seed=1)
    assert {board.tobytes() for board in sampled} <= {board.tobytes() for board in boards}

    hint, closed = ms.hint(view, mines), view > ms.MINE
    assert (hint is None) == (expected[closed] == 1).all()
    if hint:
        assert closed[hint[:2]]
        assert hint.risk == pytest.approx(expected[hint[:2]], rel=1e-12, abs=0)
        assert (hint.risk == 0) == (expected[closed] == 0).any()
        assert view[hint[:2]] == ms.HIDDEN or expected[view == ms.HIDDEN].all()


@pytest.mark.parametrize("name", ["positions.jsonl", "hard.jsonl"])
def test_outside_positions(name):
    for case in outside_cases(name):
        view, expected = cells(case["view"]), case["probabilities"]
        risks = ms.probabilities(view, case["mines"])
        assert risks.sum() == pytest.approx(case["mines"])
        if expected:
            np.testing.assert_allclose(risks, expected, rtol=0, atol=1e-9)


@pytest.mark.parametrize("call", ON_VIEWS)
def test_outside_contradictions(call):
    for case in outside_cases("contradictory.jsonl"):
        with pytest.raises(ValueError, match="mines"):
            call(cells(case["view"]), case["mines"])


@pytest.mark.parametrize("size", [(9, 15, 30), (5, 900, 1400), (11, 11, 40)])
def test_tangled_views_are_consistent_with_their_numbers_and_their_mirror(size):
    view = lattice(*size)
    risks = ms.probabilities(view, size[2])
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(risks, 1), (3, 3))
    np.testing.assert_allclose(windows.sum(axis=(2, 3))[view < 9], view[view < 9], atol=1e-9)
    assert risks.sum() == pytest.approx(size[2])
    np.testing.assert_allclose(ms.probabilities(view.T[::-1], size[2]), risks.T[::-1], atol=1e-9)


@pytest.mark.parametrize("groups", [40, 500])
def test_counts_beyond_the_range_of_a_float(groups):
    """Each group is a row with mines at both ends, or one in the middle."""
    view = np.full((2 * groups + 1, 7), ms.MINE, np.uint8)
    view[1::2, 1:6] = cells("?7?7?")
    known, free, spare = np.count_nonzero(view == ms.MINE), 21_000, groups + 3
    view = np.vstack([view, np.full((free // 7, 7), ms.HIDDEN)])
    weights = [math.comb(groups, k) * math.comb(free, spare - k) for k in range(groups + 1)]
    expected = Fraction(sum(k * weight for k, weight in enumerate(weights)), groups * sum(weights))
    assert ms.probabilities(view, known + groups + spare)[1, 1] == pytest.approx(expected, 1e-9)


@pytest.mark.parametrize("seed", range(10))
def test_plain_doubles_count_as_extended_ones_do(seed):
    """Pairs that hold one mine each change no risk, but make the frontier too large for doubles."""
    board = ms.generate(12, 12, 35, seed=seed)
    is_open = (np.random.default_rng(seed).random(board.shape) < 0.3) & (board != ms.MINE)
    is_open[-1] = False
    view = np.where(is_open, board, ms.HIDDEN).astype(np.uint8)
    pairs = np.full((2 * 200 + 1, 12), ms.MINE, np.uint8)
    pairs[1::2] = np.tile(cells("?7??"), 3)
    pairs[1::2, 3::4] = ms.MINE
    mines = 35 + np.count_nonzero(pairs == ms.MINE) + np.count_nonzero(pairs == 7)
    extended = ms.probabilities(np.vstack([view, pairs]), mines)
    np.testing.assert_allclose(extended[:12], ms.probabilities(view, 35), rtol=1e-12, atol=0)


@pytest.mark.parametrize("teeth", [10, 300])
def test_a_tiny_chance_never_rounds_to_certainty(teeth):
    """A comb of clues allows two layouts, one with a mine more in each tooth. That one leaves no
    mines for the free cells, so it stands alone against a vast number."""
    view = np.full((50, 4 * teeth + 1), ms.HIDDEN, np.uint8)
    view[:5] = ms.MINE
    likely, unlikely, clues = np.zeros((3, *view.shape), bool)
    likely[1, 1::4] = unlikely[1, 3::4] = unlikely[3, 1::4] = True
    clues[1, 2:-1:2] = clues[2, 1::4] = True
    view[likely | unlikely | clues] = ms.HIDDEN
    known = view == ms.MINE
    view[clues] = ms.count_neighbors(known | likely)[clues]
    risks = ms.probabilities(view, known.sum() + 2 * teeth)
    assert 0 < risks[unlikely].min() <= risks[unlikely].max() < 1e-20
    assert 0.999 < risks[likely].min() <= risks[likely].max() < 1
    exact = Fraction(1, 1 + math.comb(view[5:].size, teeth))
    assert risks[1, 3] == pytest.approx(float(exact), rel=1e-9, abs=1e-300)


def test_sampling_is_even():
    view = cells("1????/?????/??2?1/1????")
    for mines in (3, 5):
        layouts = len(brute_force.fitting_boards(view, mines))
        boards = ms.sample_boards(view, mines, count=100 * layouts, seed=mines)
        assert_even(Counter(board.tobytes() for board in boards).values(), layouts)


def test_samples_of_a_large_view_follow_its_probabilities():
    view = lattice(5, 300, 450)
    boards = ms.sample_boards(view, 450, count=2000, seed=1)
    assert ((boards == view) | (view == ms.HIDDEN)).all()
    assert ((boards == ms.MINE).sum(axis=(1, 2)) == 450).all()
    assert abs((boards == ms.MINE).mean(axis=0) - ms.probabilities(view, 450)).max() < 0.06


def test_a_search_plays_on_without_the_real_mines():
    game = ms.Game(*ms.EXPERT, seed=4, first_click="opening")
    for view in (game.view.copy(), (game.reveal(8, 8), game.view)[1]):
        imagined = ms.Game.from_board(ms.sample_boards(view, 99, seed=4), view=view)
        assert np.array_equal(imagined.view, view)
        assert not np.array_equal(imagined.board, ms.generate(*ms.EXPERT, seed=4))
    assert imagined.safe_left == game.safe_left
    assert np.array_equal(ms.sample_boards(view, 99, seed=4, count=2)[0], imagined.board)


def test_the_work_limit():
    view = lattice(61, 61, 1200)
    with pytest.raises(ms.TooHardError, match="work limit"):
        ms.probabilities(view, 1200)
    assert ms.hint(view, 1200).risk == 0
    with pytest.raises(ms.TooHardError):
        ms.probabilities(np.full((4097, 4096), ms.HIDDEN, np.uint8), 1)


@pytest.mark.parametrize("call", ON_VIEWS)
@pytest.mark.parametrize(
    ("view", "mines", "error", "message"),
    [
        (np.full((2, 2), 12, np.uint8), 1, ValueError, "view must hold codes from 0 to 11"),
        ([10, 10], 1, ValueError, "view must have shape"),
        ([[True]], 1, TypeError, "not of bool"),
        ([[10]], 2, ValueError, "mines must be from 0 to 1"),
        ([[10]], 1.0, TypeError, "mines must be an integer"),
    ],
)
def test_bad_arguments(call, view, mines, error, message):
    with pytest.raises(error, match=message):
        call(view, mines)
