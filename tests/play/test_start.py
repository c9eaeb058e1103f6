"""Games that open their own first cell."""

import copy
import io
import json
import pickle

import numpy as np
import pytest
from helpers import posix_only, run_script, snapshot

import minesweeper as ms

HEXAGONS = ms.Geometry(9, 9, neighbors="hex")


def saved(game):
    file = io.StringIO()
    game.save(file)
    return json.loads(file.getvalue())


def loaded(state):
    return ms.Game.load(io.StringIO(json.dumps(state)))


@pytest.mark.parametrize("geometry", [None, HEXAGONS])
@pytest.mark.parametrize(
    "options", [{}, {"first_click": "opening"}, {"no_guess": True}, {"difficulty": "medium"}]
)
def test_each_board_is_that_of_generate_with_its_start_open(options, geometry):
    options = {"mines": 14, "rows": 9, "cols": 9, "seed": 5, "geometry": geometry} | options
    game = ms.Game(start=(2, 3), **options)
    view = game.view
    for index, board in enumerate(ms.generate(start=(2, 3), count=4, **options)):
        clicked = ms.Game(index=index, **options)
        clicked.reveal(2, 3)
        assert not game.undo()
        assert np.array_equal(game.board, board)
        assert snapshot(game) == snapshot(clicked) | {"moves": []}
        assert np.array_equal(view, clicked.view)
        assert game.hint().risk == clicked.hint().risk
        assert np.array_equal(game.probabilities(), clicked.probabilities())
        game.reset()
    assert (game.start_cell, clicked.start_cell) == ((2, 3), None)


@pytest.mark.parametrize(
    "duplicate",
    [
        copy.deepcopy,
        lambda game: game.copy(history=False),
        lambda game: pickle.loads(pickle.dumps(game)),
        lambda game: loaded(saved(game)),
        lambda game: loaded(saved(game.copy(history=False))),
    ],
)
def test_copies_and_saves_keep_the_start(duplicate):
    game = ms.Game(9, 9, 10, seed=3, start=(4, 4), no_guess=True)
    game.reveal(*game.hint()[:2])
    twin = duplicate(game)
    assert twin.start_cell == (4, 4)
    assert np.array_equal(twin.view, game.view)
    while twin.undo():
        pass
    assert np.array_equal(twin.board, game.board)
    twin.reset(seed=8)
    assert snapshot(twin) == snapshot(ms.Game(9, 9, 10, seed=8, start=(4, 4), no_guess=True))


def test_a_redeal_lasts_through_a_save_and_until_the_reset():
    game = ms.Game(*ms.EXPERT, seed=1, start=(0, 0))
    board = ms.sample_boards(game.view, 99, count=1, seed=1)[0]
    game.redeal(board)
    assert np.array_equal(loaded(saved(game)).board, board)
    game.reset(index=0)
    assert np.array_equal(game.board, ms.generate(*ms.EXPERT, seed=1, start=(0, 0)))


def test_the_mines_need_to_fit_only_this_start():
    game = ms.Game(4, 4, 12, first_click="opening", start=(0, 0))
    assert game.status == ms.Status.WON
    assert snapshot(loaded(saved(game))) == snapshot(game.copy()) == snapshot(game)
    with pytest.raises(ValueError, match="mines must be from 0 to 12 "):
        ms.Game(4, 4, 13, first_click="opening", start=(0, 0))


def test_a_bad_start_is_named():
    with pytest.raises(ValueError, match="start does not go with first_click='any'"):
        ms.Game(start=(0, 0), first_click="any")
    with pytest.raises(IndexError, match="start: row must be from 0 to 8"):
        ms.Game(start=(9, 0))
    with pytest.raises(TypeError, match="start must be a"):
        ms.Game(start=4)
    with pytest.raises(ValueError, match="start must not be a hole"):
        ms.Game(mines=1, start=(0, 0), geometry=ms.Geometry(3, 3, holes=np.eye(3, dtype=bool)))


@pytest.mark.parametrize(
    "damage",
    [
        {"start": [8, 8]},
        {"start": [9, 0]},
        {"start": "ab"},
        {"start_view": None},
        {"board": None},
        {"fixed_board": True},
        {"first_click": "any"},
    ],
)
def test_a_save_whose_start_does_not_fit_is_refused(damage):
    state = saved(ms.Game(9, 9, 30, seed=1, start=(0, 0)))
    with pytest.raises(ValueError, match="start"):
        loaded(state | damage)


def test_a_reset_that_cannot_deal_changes_nothing():
    # No board this sparse is hard, so the position comes from a game that asks for less.
    state = saved(ms.Game(4, 4, 1, seed=1, start=(0, 0), first_click="opening", rule="single"))
    game = loaded(state | {"difficulty": [3, 3]})
    game.flag(3, 3)
    before = snapshot(game)
    with pytest.raises(ms.TooHardError, match=r"from \(0, 0\)"):
        game.reset(seed=2)
    assert (snapshot(game), game.changed.tolist()) == (before, [[3, 3]])


@posix_only
def test_an_interrupted_reset_changes_nothing():
    script = """
import signal, minesweeper as ms
game = ms.Game(5000, 5000, 12_000_000, seed=1, start=(0, 0))
game.flag(9, 9)
board = game.board
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.005)
try:
    game.reset()
except KeyboardInterrupt:
    print(game.index, game.moves, game.changed.tolist(), (game.board == board).all())
"""
    assert run_script(script) == "0 [('flag', 9, 9)] [[9, 9]] True\n"
