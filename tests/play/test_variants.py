"""Lives, redealing and what serves a fair game."""

from collections import Counter

import brute_force
import numpy as np
import pytest
from helpers import assert_even, cells, game_on, mask, snapshot

import minesweeper as ms


def test_lives():
    game = game_on("*.*/.../*.*", lives=3)
    assert (game.reveal(0, 0), game.lives_left, game.mines_left, game.status) == (0, 2, 3, 0)
    game.reveal(0, 1)
    game.flag(1, 0)
    assert game.chord(0, 1) == 2  # the open mine counts as a flag, and the wrong flag costs a life
    assert (game.lives, game.lives_left, game.mines_left) == (3, 1, 1)
    game.reveal(2, 2)
    assert (game.status, game.lives_left, game.mines_left) == (ms.Status.LOST, 0, 1)
    assert game_on("*.*", view=cells("*??"), lives=2).lives_left == 1
    with pytest.raises(ValueError, match="lives must be from 1"):
        ms.Game(lives=0)


@pytest.mark.parametrize(
    ("board", "message"),
    [
        ("..*/.*./...", r"view shows 1 at \(0, 0\)|view shows 1 at \(0, 1\)"),
        (".*./.../...", "as many mines"),
        ("**/..", "shape"),
    ],
)
def test_a_refused_redeal_changes_nothing(board, message):
    game = game_on("*../.../..*")
    game.reveal(0, 1)
    before = snapshot(game), game.changed.tolist()
    with pytest.raises(ValueError, match=message):
        game.redeal(mask(board))
    assert (snapshot(game), game.changed.tolist()) == before


def test_samples_avoid_the_safe_cells_and_are_still_even():
    view, safe = cells("1???/????"), mask(".*../...*")
    fitting = brute_force.fitting_boards(view, 3)
    allowed = fitting[(fitting[:, safe] != ms.MINE).all(axis=1)]
    drawn = ms.sample_boards(view, 3, safe=safe, count=3000, seed=1)
    assert {board.tobytes() for board in drawn} == {board.tobytes() for board in allowed}
    assert_even(Counter(board.tobytes() for board in drawn).values(), len(allowed))
    assert (ms.sample_boards([view, view], 3, safe=safe)[:, safe] != ms.MINE).all()
    with pytest.raises(ValueError, match="none where safe"):
        ms.sample_boards(cells("1?"), 1, safe=[[False, True]])


def test_metrics_of_a_view_count_the_clicks_that_remain():
    rng = np.random.default_rng(0)
    for board in ms.generate(9, 12, 14, seed=1, count=30):
        game = ms.Game.from_board(board)
        assert ms.metrics(board, view=game.view) == ms.metrics(board)
        for cell in rng.permutation(np.argwhere(board != ms.MINE))[:9]:
            game.reveal(*cell)
        left = ms.metrics(board, view=game.view)
        openings = sum(game.reveal(*cell) > 0 for cell in np.argwhere(board == 0))
        assert (left.openings, left.bbbv) == (openings, openings + game.safe_left)
    with pytest.raises(ValueError, match="view shows"):
        ms.metrics(cells("*1"), view=cells("?2"))


def test_the_picture_of_an_ending():
    view, board = cells("*?F?/F???"), mask("**../*...")
    tiles = ms.render_image(view, board=board).reshape(2, 24, 4, 24, 3).swapaxes(1, 2)
    plain = ms.render_image(view).reshape(2, 24, 4, 24, 3).swapaxes(1, 2)
    assert (tiles != plain).any(axis=(2, 3, 4)).tolist() == [[0, 1, 1, 0], [0, 0, 0, 0]]
    assert len({tile.tobytes() for tile in [*tiles[0], tiles[1, 0]]}) == 5
    shifted = ms.render_image(view, geometry=ms.Geometry(2, 4, neighbors="hex"))
    assert np.array_equal(shifted[:24, :96], ms.render_image(view)[:24])
    assert np.array_equal(shifted[24:, 12:], ms.render_image(view)[24:])
