"""A stack answers for each grid as the single call would."""

import contextlib
import dataclasses

import numpy as np
import pytest
import reference
from helpers import assert_even, cells, lattice, linux_memory, mid_game_views, peak_memory

import minesweeper as ms

SIZE = 9, 11, 18


@pytest.fixture(scope="module")
def views():
    return mid_game_views(SIZE, 300)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_the_solver(views, threads):
    others = mid_game_views((9, 11, 9), 50)
    views, totals = np.concatenate([views, others]), [18] * len(views) + [9] * 50
    pairs = list(zip(views, totals, strict=True))
    risks = ms.probabilities(views, totals, threads=threads)
    assert np.array_equal(risks, [ms.probabilities(*pair) for pair in pairs])
    hints = ms.hint(views, np.array(totals, np.uint8), threads=threads)
    assert list(zip(*hints, strict=True)) == [ms.hint(*pair) or (-1, -1, 1) for pair in pairs]
    assert -1 in hints.row
    samples = ms.sample_boards(views, totals, count=3, seed=1, threads=threads)
    assert np.array_equal(samples, ms.sample_boards(views, totals, count=3, seed=1))
    assert ((samples == views[:, None]) | (views[:, None] > ms.MINE)).all()
    assert (totals == (samples == ms.MINE).sum(axis=(2, 3)).T).all()


@pytest.mark.parametrize("threads", [1, 3])
def test_boards(threads):
    boards = ms.generate(*SIZE, seed=1, start=(4, 4), first_click="opening", count=900)
    expected = [dataclasses.astuple(ms.metrics(board)) for board in boards]
    for given in boards, boards == ms.MINE, np.asfortranarray(boards, np.int64):
        found = ms.metrics(given, threads=threads)
        assert list(zip(*dataclasses.astuple(found), strict=True)) == expected
    starts = np.random.default_rng(0).integers(3, 6, (900, 2))
    solvable = ms.is_solvable(boards, starts, threads=threads)
    assert solvable.tolist() == list(map(ms.is_solvable, boards, starts))
    assert 0 < solvable.mean() < 1
    assert ms.is_solvable(boards, (4, 4)).tolist() == [ms.is_solvable(b, (4, 4)) for b in boards]


def test_samples_of_equal_views_are_independent():
    boards = ms.sample_boards([cells("???")] * 6000, 1, seed=1)
    where = (boards == ms.MINE).argmax(axis=2).ravel()
    assert_even(np.bincount(where[::2] * 3 + where[1::2]), 9)


def test_an_empty_stack():
    none = np.empty((0, 3, 4), np.uint8)
    assert ms.probabilities(none, 2).shape == ms.sample_boards(none, []).shape == (0, 3, 4)
    assert ms.sample_boards(none, 2, count=5).shape == (0, 5, 3, 4)
    assert ms.one_hot(none).shape == (0, 11, 3, 4)
    rows = ms.hint(none, 2).risk, ms.metrics(none).bbbv, ms.is_solvable(none, (0, 0))
    assert {row.shape for row in (*rows, ms.reveal(none, none, [], []))} == {(0,)}


def test_float32_is_certain_only_where_float64_is(views):
    out = np.empty(views.shape, np.float32)
    assert ms.probabilities(views, 18, out=out) is out
    assert np.array_equal(out, ms.probabilities(views, 18).astype(np.float32))
    # A ring of 1s shares the mine at its centre, or spends more on the outside, which a board with
    # so few mines on so many cells all but never does.
    view = np.full((1000, 1000), ms.HIDDEN, np.uint8)
    view[[4, 4, 6, 6], [4, 6, 4, 6]] = 1
    view[[4, 5, 5, 6], [5, 4, 6, 5]] = 1
    exact = ms.probabilities(view, 5)
    rounded = ms.probabilities(view, 5, out=np.empty(view.shape, np.float32))
    assert exact[5, 5].astype(np.float32) == 1
    assert max(exact[5, 5], rounded[5, 5]) < 1


@pytest.mark.parametrize("dtype", [np.float32, np.float64, np.float16, bool, np.uint8, np.int32])
def test_one_hot(dtype):
    views = np.random.default_rng(0).integers(0, 12, (7, 3, 5))
    expected = np.minimum(views, ms.HIDDEN)[:, None] == np.arange(11)[:, None, None]
    planes = ms.one_hot(views, dtype=dtype)
    assert (planes.dtype, planes.tolist()) == (dtype, expected.astype(dtype).tolist())
    out = np.full((11, 3, 5), 7).astype(dtype)
    assert ms.one_hot(views[2], dtype=dtype, out=out) is out
    assert np.array_equal(out, expected[2])


@pytest.mark.parametrize("size", [(1, 1, 0), (3, 4, 2), ms.EXPERT, (7, 70, 30), (90, 50, 300)])
def test_reveal_follows_the_reference(size):
    rng, boards = np.random.default_rng(1), ms.generate(*size, seed=1, count=4)
    views = np.where(rng.random(boards.shape) < 0.05, ms.FLAG, ms.HIDDEN).astype(np.uint8)
    singles = views.copy()
    models = [reference.Game(*size, 0, 0, "any", "cascade", board.tolist()) for board in boards]
    for model, view in zip(models, views, strict=True):
        model.view = dict(np.ndenumerate(view))
    for rows, cols in zip(*(rng.integers(0, side, (25, 4)) for side in size[:2]), strict=True):
        expected = []
        for model, cell in zip(models, zip(rows, cols, strict=True), strict=True):
            before, was_hidden = model.safe_left, model.view[cell] == ms.HIDDEN
            model._open([cell])
            expected.append(
                -1 if was_hidden and model.view[cell] == ms.MINE else before - model.safe_left
            )
        assert ms.reveal(boards, views, rows, cols).tolist() == expected
        assert list(map(ms.reveal, boards, singles, rows, cols)) == expected
    assert [dict(np.ndenumerate(view)) for view in views] == [model.view for model in models]
    assert np.array_equal(views, singles)


@pytest.mark.parametrize("shape", [(5, 7), (16, 30), (70, 130)])
def test_reveal_stays_within_arrays_of_nonsense(shape):
    rng = np.random.default_rng(0)
    for _ in range(50):
        board, views = (
            rng.choice(np.uint8([0, 0, 0, 9, 10, 255]), shape),
            np.full((3, *shape), 10, np.uint8),
        )
        views[1] = rng.choice([10, 10, 10, 0, 200], shape)
        for view, cell in (views[1], (4, 6)), (board, (0, 0)):
            with contextlib.suppress(ValueError):
                ms.reveal(board, view, *cell)
        assert (views[::2] == 10).all()


def damaged(stack, changes):
    stack = stack.astype(int)
    for index, code in changes.items():
        stack[index, 0, :2] = code
    return stack


@pytest.mark.parametrize("threads", [1, 4])
def test_an_error_names_the_first_grid_at_fault(views, threads):
    for call in ms.probabilities, ms.hint, ms.sample_boards:
        with pytest.raises(ValueError, match=r"^view\[70\]: no board fits .* mines=18"):
            call(damaged(views, {70: 8, 71: 300, 290: 8}), 18, threads=threads)
        with pytest.raises(ValueError, match=r"^view\[299\]: .* got 266 at \(0, 0\)"):
            call(damaged(views, {299: 266}), 18, threads=threads)
        with pytest.raises(
            ValueError, match=r"^view\[2\]: mines must be from 0 to 99, got 4294967314"
        ):
            call(views[:4], [18, 18, 2**32 + 18, -1], threads=threads)
    with pytest.raises(ms.TooHardError, match=r"^view\[1\]"):
        ms.probabilities(
            [np.full((61, 61), ms.HIDDEN), lattice(61, 61, 1200)], 1200, threads=threads
        )
    boards = ms.generate(*SIZE, seed=1, count=3000)
    with pytest.raises(ValueError, match=r"^board\[1700\]: board has 8"):
        ms.metrics(damaged(boards, {1700: 8, 2999: 8}), threads=threads)
    with pytest.raises(IndexError, match=r"^board\[1\]: start: col must be from 0 to 10, got 11"):
        ms.is_solvable(boards[:3], [(0, 0), (0, 11), (9, 0)], threads=threads)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b, v: ms.probabilities(v, [1, 2, 3]), ValueError, r"mines must have shape \(2,\)"),
        (lambda b, v: ms.probabilities(v[0], [10]), TypeError, "mines must be an integer"),
        (lambda b, v: ms.probabilities(v, 10, out=v), TypeError, "float64 or float32"),
        (lambda b, v: ms.probabilities(v, 10, out=np.empty((9, 9))), ValueError, "out must have"),
        (lambda b, v: ms.is_solvable(b, [(0, 0)] * 3), ValueError, "start must be"),
        (lambda b, v: ms.one_hot(v, dtype=complex), TypeError, "dtype must be"),
        (lambda b, v: ms.one_hot(v + 4), ValueError, r"view\[0\].* got 14"),
        (lambda b, v: ms.reveal(b, v, [0, 9], [0, 0]), IndexError, r"row\[1\] must be from 0 to 8"),
        (lambda b, v: ms.reveal(b, v, 0, 0), ValueError, "row must have shape"),
        (lambda b, v: ms.reveal(b[0], v[0], 0, -1), IndexError, "col must be"),
        (lambda b, v: ms.reveal(b[0], v[0].T, 0, 0), ValueError, "view must be C-contiguous"),
        (lambda b, v: ms.reveal(b[0], v[0].tolist(), 0, 0), TypeError, "view must be a uint8"),
        (lambda b, v: ms.reveal(b[0], ms.Game().view, 0, 0), ValueError, "read-only"),
    ],
)
def test_bad_arguments_change_nothing(call, error, message):
    views = np.full((2, 9, 9), ms.HIDDEN, np.uint8)
    with pytest.raises(error, match=message):
        call(ms.generate(seed=1, count=2), views)
    assert (views == ms.HIDDEN).all()


@linux_memory
def test_memory_beyond_the_result_does_not_grow():
    script = """
views, out = np.full(({0}, 4, 4), 10, np.uint8), np.ones(({0}, 4, 4), np.float32)
ms.probabilities(views, 3, out=out, threads=2)
"""
    extra = peak_memory(script.format(10**6)) - peak_memory(script.format(10))
    assert extra - 10**6 * 16 * 5 < 3e6
