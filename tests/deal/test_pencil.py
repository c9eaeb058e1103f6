"""Pencil puzzles keep their promises, and follow the method in the manual."""

import hashlib
import signal

import numpy as np
import pencil_reference
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, cells_where, geometries

import minesweeper as ms

RANGES = [(1, 1), (2, 2), (3, 3), (4, 4), (1, 4), (2, 3)]
with_and_without_total = pytest.mark.parametrize("total", [True, False])


def assert_follows_the_manual(size, grades, total, links, geometry=None, count=2):
    views, boards = ms.pencil_puzzle(
        *size, seed=3, index=5, count=count, difficulty=grades, total=total, geometry=geometry
    )
    for i in range(count):
        expected = pencil_reference.puzzle(*size, 3, 5 + i, *grades, total, links)
        assert (views[i].tolist(), boards[i].tolist()) == expected


@with_and_without_total
@pytest.mark.parametrize("grades", [(1, 1), (2, 2), (1, 3), (1, 4), (2, 4)])
def test_the_method_is_the_one_in_the_manual(grades, total):
    assert_follows_the_manual((5, 6, 8), grades, total, reference.classic(5, 6))


@pytest.mark.parametrize("grade", [3, 4])
def test_the_method_for_a_hard_grade(grade):
    assert_follows_the_manual((5, 5, 7), (grade, grade), True, reference.classic(5, 5), count=1)


@with_and_without_total
@pytest.mark.parametrize("mines", [0, 1, 15, 19])
def test_the_method_on_sparse_and_dense_boards(mines, total):
    assert_follows_the_manual((4, 6, mines), (1, 4), total, reference.classic(4, 6))


@with_and_without_total
@pytest.mark.parametrize("highest", [2, 3, 4])
@pytest.mark.parametrize("kind", KINDS_OF_GEOMETRY, ids=str)
def test_the_method_on_a_geometry(kind, highest, total):
    geometry, links = geometries(4, 6, *kind)
    assert_follows_the_manual((4, 6, 7), (1, highest), total, links, geometry)


@with_and_without_total
@pytest.mark.parametrize("grades", RANGES)
def test_the_grade_is_in_range_and_no_number_is_spare(grades, total):
    links = reference.classic(6, 6)
    lowest, highest = grades
    views, boards = ms.pencil_puzzle(6, 6, 8, seed=1, count=4, difficulty=grades, total=total)
    for view, board in zip(views, boards, strict=True):
        mined = set(cells_where(board == ms.MINE))
        shown = set(cells_where(view != ms.HIDDEN))
        assert pencil_reference.is_solved(links, mined, shown, total, highest)
        assert not pencil_reference.is_solved(links, mined, shown, total, lowest - 1)
        for cell in shown:
            assert not pencil_reference.is_solved(links, mined, shown - {cell}, total, highest)


@with_and_without_total
def test_a_large_puzzle_has_one_answer_and_needs_each_number(total):
    """Here the search for a second layout often gives up, and leaves the question to a sweep."""
    mines = 60 if total else None
    for view, board in zip(
        *ms.pencil_puzzle(15, 15, 60, seed=2, count=6, total=total), strict=True
    ):
        assert np.array_equal(ms.probabilities(view, mines), board == ms.MINE)
        for cell in cells_where(view != ms.HIDDEN):
            fewer = view.copy()
            fewer[cell] = ms.HIDDEN
            assert not np.array_equal(ms.probabilities(fewer, mines), board == ms.MINE)


@pytest.mark.parametrize(
    ("size", "digest"),
    [
        ((6, 6, 8), "31d76647f65c124c"),
        ((10, 10, 20), "28e9568d53fafca0"),
        ((20, 20, 80), "c8de3819876b0aca"),
    ],
)
def test_a_seed_keeps_its_puzzle(size, digest):
    puzzles = [
        ms.pencil_puzzle(*size, seed=7, count=2, difficulty=grades, total=total)
        for grades in RANGES
        for total in (True, False)
    ]
    assert hashlib.sha256(np.array(puzzles).tobytes()).hexdigest()[:16] == digest


def test_a_stack_is_its_puzzles_on_any_number_of_threads():
    singles = [ms.pencil_puzzle(9, 9, 16, seed=4, index=10 + i) for i in range(40)]
    for threads in 1, 3:
        stacks = ms.pencil_puzzle(9, 9, 16, seed=4, index=10, count=40, threads=threads)
        assert np.array_equal(np.stack(stacks, axis=1), singles)
    assert [stack.shape for stack in ms.pencil_puzzle(3, 4, 2, count=0)] == [(0, 3, 4)] * 2


def test_a_puzzle_remembers_its_geometry():
    view, board = ms.pencil_puzzle(mines=8, seed=1, geometry=ms.Geometry(6, 6, neighbors="hex"))
    assert np.array_equal(ms.probabilities(view, 8), board == ms.MINE)
    assert np.array_equal(ms.count_neighbors(board == ms.MINE), board)


@pytest.mark.parametrize("mines", [0, 12])
def test_the_total_alone_solves_an_empty_or_a_full_grid(mines):
    assert (ms.pencil_puzzle(3, 4, mines)[0] == ms.HIDDEN).all()


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((2, 2, 1), {"difficulty": "extreme"}, "easier than 'extreme'.*too small"),
        ((50, 50, 0), {"difficulty": "extreme"}, "easier than 'extreme'.*too empty"),
        ((50, 50, 2500), {"difficulty": "hard"}, "easier than 'hard'.*too full"),
        ((9, 9, 81), {"total": False, "count": 3}, "^puzzle 0: .*too dense"),
        ((9, 9, 79), {"total": False}, "too dense"),
        ((1, 1, 0), {"total": False}, "no number can be hidden"),
        ((1000, 1000, 0), {}, "at most 16,384 cells, not 1,000,000"),
    ],
)
def test_an_impossible_request_names_its_cause(size, options, cause):
    with pytest.raises(ms.TooHardError, match=cause):
        ms.pencil_puzzle(*size, seed=1, **options)


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"mines": 17}, ValueError, "mines must be from 0 to 16"),
        ({"difficulty": ("hard", "easy")}, ValueError, r"\(lowest, highest\)"),
        ({"difficulty": ms.Difficulty.GUESS}, ValueError, "difficulty"),
        ({"difficulty": None}, TypeError, "difficulty"),
        ({"total": 3}, TypeError, "total"),
        ({"count": -1}, ValueError, "count"),
        ({"geometry": ms.Geometry(5, 5)}, ValueError, "the geometry's 5x5"),
    ],
)
def test_bad_arguments(options, error, message):
    with pytest.raises(error, match=message):
        ms.pencil_puzzle(**{"rows": 4, "cols": 4, "mines": 3} | options)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_it(alarm, threads):
    """Left alone, this call would take minutes."""
    alarm()
    with pytest.raises(KeyboardInterrupt):
        ms.pencil_puzzle(10, 10, 20, count=10**5, difficulty=4, total=False, threads=threads)
