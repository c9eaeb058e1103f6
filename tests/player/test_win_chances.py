"""The chance of winning after each move, against plain search and against games played by hints."""

import signal

import brute_force
import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, geometries

import minesweeper as ms

H = ms.HIDDEN
KINDS = [None, *KINDS_OF_GEOMETRY]


def is_closed(view):
    return (view == H) | (view == ms.FLAG)


def random_view(rng, shape, links, mines, shown):
    """With some flags, right or wrong, some SAFE cells and some open mines."""
    cells = [row * shape[1] + col for row, col in links]
    mined = set(rng.choice(cells, mines, replace=False).tolist())
    board = np.reshape(reference.count(*shape, mined, links), shape).astype(np.uint8)
    view = np.where((rng.random(shape) < shown) | (board == ms.VOID), board, H).astype(np.uint8)
    view[(view == H) & (rng.random(shape) < 0.2)] = ms.FLAG
    view[(view < ms.MINE) & (rng.random(shape) < 0.2)] = ms.SAFE
    return view


def geometry_of(shape, kind):
    return geometries(*shape, *kind) if kind else (None, reference.classic(*shape))


@pytest.mark.parametrize("kind", KINDS)
def test_exact_chances_are_those_of_a_plain_search(kind):
    geometry, links = geometry_of((4, 4), kind)
    rng = np.random.default_rng(1)
    checked = 0
    while checked < 20:
        view = random_view(rng, (4, 4), links, 4, 0.4)
        if not 0 < is_closed(view).sum() <= 10:
            continue
        boards = brute_force.fitting_boards(view, 4, links)
        if len(boards) > 40:
            continue
        boards[:, view == ms.SAFE] = 0  # such a cell tells nothing
        expected = brute_force.wins_by_first_move(boards) / len(boards)
        chances, exact = ms.win_chances(view, 4, geometry=geometry)
        assert exact is True
        np.testing.assert_array_equal(chances, np.where(is_closed(view), expected, np.nan))
        checked += 1


def test_safe_cells_do_not_count_towards_the_limit_of_cells():
    view = np.full((20, 20), H)
    view[0, 0] = 1
    chances, exact = ms.win_chances(view, 1)
    assert exact
    assert chances[[0, 1, 1], [1, 0, 1]].tolist() == [2 / 3] * 3
    assert (chances[2:] == 1).all()


def test_many_separate_pairs_are_exact():
    """One mine lies in one of 32 pairs, and each pair costs one layout in whatever order."""
    view = np.array([[H, H, ms.SAFE] * 32])
    chances, exact = ms.win_chances(view, 1)
    assert exact
    assert (chances[view == H] == 0.5).all()


def islands(shapes):
    """Hidden blocks in a row, too far apart to be neighbours even for a knight."""
    view = np.full((max(rows for rows, _ in shapes), sum(cols + 2 for _, cols in shapes)), ms.SAFE)
    left = 0
    for rows, cols in shapes:
        view[:rows, left : left + cols] = H
        left += cols + 2
    return view


@pytest.mark.parametrize(("shape", "count"), [((1, 3), 21), ((1, 4), 16), ((4, 1), 16)])
def test_many_separate_strips_are_exact(shape, count):
    """One mine lies in one of the strips, and each strip costs one layout if opened at its end."""
    view = islands([shape] * count)
    chances, exact = ms.win_chances(view, 1)
    assert exact
    assert np.nanmax(chances) == chances[0, 0] == (max(shape) - 1) / max(shape)


@pytest.mark.parametrize("pattern", ["king", "cross", "knight"])
@pytest.mark.parametrize(("mines", "cells"), [(1, 64), (2, 20)])
@pytest.mark.parametrize("shape", [(1, 1), (1, 2), (1, 3), (1, 5), (2, 2), (2, 3), (4, 5)])
def test_few_layouts_are_exact_whatever_the_islands(pattern, mines, cells, shape):
    view = islands([shape] * (cells // np.prod(shape)))
    geometry = ms.Geometry(*view.shape, neighbors=pattern)
    assert ms.win_chances(view, mines, games=1, geometry=geometry)[1]


@pytest.mark.parametrize("mines", [1, 2, 3])
@pytest.mark.parametrize(
    "shapes",
    [
        [(1, 4), (1, 4), (1, 3)],
        [(1, 1), (2, 2), (1, 2), (1, 3), (1, 1)],
        [(2, 3), (1, 2), (1, 3)],
    ],
)
def test_chances_on_islands_are_those_of_a_plain_search(shapes, mines):
    view = islands(shapes)
    boards = brute_force.fitting_boards(view, mines, reference.classic(*view.shape))
    boards[:, view == ms.SAFE] = 0
    expected = brute_force.wins_by_first_move(boards) / len(boards)
    chances, exact = ms.win_chances(view, mines)
    assert exact
    np.testing.assert_array_equal(chances[view == H], expected[view == H])


def wins_by_hints(board, view, cell, mines, geometry):
    view = np.where(view == ms.FLAG, H, view).astype(np.uint8)
    while board[cell] != ms.MINE:
        view[cell] = board[cell]
        advice = ms.hint(view, mines, geometry=geometry)
        if advice is None:
            return True
        cell = advice[:2]
    return False


@pytest.mark.parametrize("kind", KINDS)
def test_sampled_chances_are_those_of_games_played_by_hints(kind):
    geometry, links = geometry_of((8, 8), kind)
    view = random_view(np.random.default_rng(2), (8, 8), links, 12, 0.15)
    boards = np.asarray(ms.sample_boards(view, 12, count=5, seed=3, geometry=geometry))
    expected = np.full(view.shape, np.nan)
    for cell in map(tuple, np.argwhere(is_closed(view))):
        expected[cell] = np.mean([wins_by_hints(b, view, cell, 12, geometry) for b in boards])
    chances, exact = ms.win_chances(view, 12, games=5, seed=3, geometry=geometry)
    assert exact is False
    np.testing.assert_array_equal(chances, expected)


def test_threads_and_the_choice_of_cells_change_no_chance():
    view = np.full((9, 9), H)
    view[0, 0] = 1
    every, _ = ms.win_chances(view, 10, games=40, seed=1)
    mask = np.eye(9, dtype=bool)
    for cells in mask, np.argwhere(mask).tolist():
        some, _ = ms.win_chances(view, 10, cells=cells, games=40, seed=1, threads=3)
        np.testing.assert_array_equal(some, np.where(mask, every, np.nan))
    assert np.isnan(every[0, 0])
    assert np.isnan(ms.win_chances(view, 10, cells=[])[0]).all()


@pytest.mark.parametrize(
    ("view", "mines", "options", "error", "message"),
    [
        ([[H, H]], None, {}, TypeError, "total of mines"),
        ([[H, H]], 3, {}, ValueError, "mines must be"),
        ([[H, H]], 1, {"games": 0}, ValueError, "games"),
        ([[H, H]], 1, {"cells": [(0, 2)]}, IndexError, "col must be"),
        ([[[H, H]]], 1, {}, ValueError, "view"),
        ([[2, H]], 1, {}, ValueError, "no board fits"),
        (ms.Game(5, 5, 3, rule="local").view, 3, {}, ValueError, "local"),
    ],
)
def test_bad_input_is_named(view, mines, options, error, message):
    with pytest.raises(error, match=message):
        ms.win_chances(view, mines, **options)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer signal")
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_it(alarm, threads):
    alarm()
    with pytest.raises(KeyboardInterrupt):
        ms.win_chances(np.full((16, 30), H), 99, games=10**9, threads=threads)
