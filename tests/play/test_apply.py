"""`Game.apply`, against the plain reference and the three methods."""

import json
import pickle
import random

import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, game_on, geometries, snapshot

import minesweeper as ms

SHAPES = [(2, 9), (6, 8), (16, 30), (10, 70)]
VARIANTS = [(None, "local")] + [
    (kind, rule) for kind in [None, *KINDS_OF_GEOMETRY] for rule in ("cascade", "single")
]


def some_move(rng, model):
    """Mostly a move that a player who knew the board would make, so that games get somewhere."""
    row, col = cell = rng.choice(list(model.view))
    if model.board is None or rng.random() < 0.3:
        return rng.choice(["reveal", "flag", "chord"]), row, col
    if model.view[cell] < ms.MINE:
        return "chord", row, col
    return "flag" if model.board[row][col] == ms.MINE else "reveal", row, col


def play_beside_the_reference(seed, shape, kind, rule):
    """Return the effects that came up."""
    rng = random.Random(seed)
    geometry, links = geometries(*shape, *kind) if kind else (None, reference.classic(*shape))
    mines = int(len(links) * rng.choice([0.03, 0.12, 0.25]))
    start, lives = rng.choice([None, rng.choice(list(links))]), rng.choice([1, 3])
    options = {"seed": seed, "rule": rule, "geometry": geometry, "lives": lives, "start": start}
    game, twin = (ms.Game(*shape, mines, **options) for _ in range(2))
    model = reference.Game(*shape, mines, seed, 0, "safe", rule, None, links, lives, start)
    screen, effects = np.array(game.view), set()
    for _ in range(120):
        before = screen.copy()
        if rng.random() < (0.04 if model.status == reference.PLAYING else 0.5):
            if rng.random() < 0.7:
                assert game.undo() == twin.undo() == model.undo()
            else:
                game.reset()
                twin.reset()
                model.reset(None, None)
            screen = np.array(game.view)
        else:
            name, row, col = move = some_move(rng, model)
            result = game.apply(move)
            assert result == model.apply(name, (row, col))
            getattr(twin, name)(row, col)
            drawn = [change for wave in result.waves for change in wave]
            for y, x, code in drawn:
                screen[y, x] = code
            assert sorted([y, x] for y, x, _ in drawn) == game.changed.tolist()
            effects.add(result.effect)
        assert screen.ravel().tolist() == game.view.ravel().tolist() == list(model.view.values())
        assert game.changed.tolist() == np.argwhere(screen != before).tolist()
        assert (game.status, game.moves) == (model.status, model.moves)
    assert snapshot(game) == snapshot(twin)
    return effects


@pytest.mark.parametrize(("kind", "rule"), VARIANTS)
def test_random_moves_do_what_the_reference_does(kind, rule):
    for seed, shape in enumerate(SHAPES * 2):
        play_beside_the_reference(seed, shape, kind, rule)


def test_random_moves_meet_every_effect():
    holes = ("king", (False, False), 0.2)
    met = [play_beside_the_reference(seed, (7, 8), holes, "cascade") for seed in range(10)]
    assert set().union(*met) == set(ms.Effect)


@pytest.mark.parametrize("kind", [None, ("hex", (True, True), 0.1)])
def test_a_cascade_over_a_large_board(kind):
    shape = (130, 140)
    geometry, links = geometries(*shape, *kind) if kind else (None, None)
    game = ms.Game(*shape, 300, seed=1, first_click="opening", geometry=geometry)
    model = reference.Game(*shape, 300, 1, 0, "opening", "cascade", links=links)
    cell = list(model.links)[9000]
    result = game.apply(("reveal", *cell))
    assert result == model.apply("reveal", cell)
    assert sum(map(len, result.waves)) > 10_000
    assert game.changed.tolist() == np.argwhere(game.view < ms.MINE).tolist()


def test_a_result_goes_into_json_and_a_move_comes_out_of_it():
    result = game_on("...*").apply(json.loads('["reveal", 0, 0]'))
    assert json.dumps(result) == '["opened", [[[0, 0, 0]], [[0, 1, 0]], [[0, 2, 1]]]]'
    assert pickle.loads(pickle.dumps(result)) == result
    assert result.effect is ms.Effect.OPENED
    assert all(effect == effect.name.lower() for effect in ms.Effect)


@pytest.mark.parametrize(
    ("move", "error", "message"),
    [
        ("abc", TypeError, "a move must be"),
        (("reveal", 0), TypeError, "a move must be"),
        (("dig", 0, 0), ValueError, "kind must be one of"),
        (("flag", 0.5, 0), TypeError, "row must be an integer"),
        (("chord", 0, -1), IndexError, "col must be from 0 to 8"),
    ],
)
def test_a_bad_move_is_named_and_changes_nothing(move, error, message):
    game = ms.Game(seed=1)
    game.flag(2, 2)
    before = snapshot(game)
    with pytest.raises(error, match=message):
        game.apply(move)
    assert (snapshot(game), game.changed.tolist()) == (before, [[2, 2]])
