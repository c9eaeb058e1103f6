"""Faults that other Minesweeper programs have shipped."""

import numpy as np
import pytest
from helpers import game_on, mask, spelled

import minesweeper as ms


def test_no_recursion_overflow():
    mines = np.zeros((700, 900), bool)
    mines[-1, 0] = True
    game = ms.Game.from_board(mines)
    assert (game.reveal(0, 899), game.status) == (mines.size - 1, ms.Status.WON)


def test_too_many_mines_is_an_error_and_not_a_hang():
    around = {"start": (3, 2), "first_click": "opening"}
    assert ms.place_mines(6, 7, 33, **around).sum() == 33
    with pytest.raises(ValueError, match="from 0 to 33"):
        ms.place_mines(6, 7, 34, **around)


def test_a_full_board_has_no_safe_first_click():
    with pytest.raises(ValueError, match="from 0 to 14"):
        ms.Game(3, 5, 15)
    assert ms.place_mines(3, 5, 15).all()


def test_the_first_click_never_loses():
    for seed in range(200):
        for cell in np.ndindex(6, 7):
            assert ms.Game(6, 7, 37, seed=seed).reveal(*cell) >= 1


def test_exactly_as_many_mines_as_asked():
    boards = ms.generate(8, 12, 87, seed=0, start=(1, 1), count=2000)
    assert ((boards == ms.MINE).sum(axis=(1, 2)) == 87).all()


def test_boards_differ_unless_seeded():
    assert not np.array_equal(ms.generate(20, 20, 80), ms.generate(20, 20, 80))
    assert np.array_equal(ms.generate(20, 20, 80, seed=4), ms.generate(20, 20, 80, seed=4))


@pytest.mark.parametrize(
    ("mines", "counts"),
    [
        pytest.param("../../../../.*", "00/00/00/11/1*", id="rows and columns swapped"),
        pytest.param("...../*..../.....", "11000/*1000/11000", id="wrap-around"),
        pytest.param("..../...*", "0011/001*", id="off by one at the last cell"),
    ],
)
def test_counts(mines, counts):
    assert spelled(ms.count_neighbors(mask(mines))) == counts


@pytest.mark.parametrize(
    ("mines", "moves", "view", "status"),
    [
        pytest.param("....*", "r03", "???1?", "PLAYING", id="cascade from a number"),
        pytest.param("...*", "f03", "???F", "PLAYING", id="win judged by flags"),
        pytest.param("...*", "f03 r00", "001F", "WON", id="win with a flag"),
        pytest.param("...*", "r00", "001?", "WON", id="win without a flag"),
        pytest.param("../.*", "r00 r01 r11", "11/?*", "LOST", id="mine hit as a win"),
        pytest.param("../.*", "r00 c00", "1?/??", "PLAYING", id="chord without flags"),
        pytest.param("...*", "f03 r03", "???F", "PLAYING", id="reveal through a flag"),
        pytest.param("...*", "r02 f02", "??1?", "PLAYING", id="flag on an open cell"),
    ],
)
def test_moves(mines, moves, view, status):
    game = game_on(mines)
    for kind, row, col in moves.split():
        {"r": game.reveal, "f": game.flag, "c": game.chord}[kind](int(row), int(col))
    assert (spelled(game.view), game.status.name) == (view, status)
    assert game.mines_left == 1 - view.count("F")
