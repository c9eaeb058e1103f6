"""Each method of flooding, and a batch's vector loop over clicks, against the plain reference."""

import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, geometries, run_python

import minesweeper as ms

# Around the ends of a vector, a word and a register, and just past what two registers hold.
SHAPES = [(1, 2), (3, 5), (4, 8), (3, 11), (7, 9), (8, 8), (5, 13), (16, 16), (16, 30), (16, 32)]
SHAPES += [(7, 73), (512, 1), (256, 2), (170, 3), (1, 64), (8, 63), (8, 64), (7, 65), (19, 27)]


def as_array(view, shape):
    return np.array(list(view.values()), np.uint8).reshape(shape)


def check_cascades(shape, density, geometry=None, links=None):
    """Flags stop a cascade, and a chord starts one from several zeros."""
    rng = np.random.default_rng(shape)
    cells = list(links or reference.classic(*shape))
    mines = int(len(cells) * density)
    board = ms.generate(*shape, mines, seed=3, geometry=geometry)
    game = ms.Game.from_board(board, geometry=geometry)
    plain = reference.Game(*shape, mines, 0, 0, "any", "cascade", board.tolist(), links)
    safe = [cell for cell in map(tuple, rng.permutation(cells).tolist()) if board[cell] != ms.MINE]
    flagged = safe[: len(safe) // 4]

    def play(kind, cell):
        getattr(game, kind)(*cell)
        plain.play(kind, cell)

    for cell in flagged:
        play("flag", cell)
    for cell in safe[-6:]:
        play("reveal", cell)
        assert (game.view == as_array(plain.view, shape)).all()
    for cell in flagged:
        play("flag", cell)
    for cell in [cell for cell in safe if plain.view[cell] == 0][:6]:
        play("chord", cell)
        assert (game.view == as_array(plain.view, shape)).all()
    assert game.safe_left == plain.safe_left
    for _ in range(8):  # an undo hides what the flood said that it opened
        if plain.moves:
            game.undo()
            plain.undo()
        assert (game.view == as_array(plain.view, shape)).all()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("density", [0, 0.03, 0.12])
def test_cascades_at_the_edges_of_words(shape, density):
    check_cascades(shape, density)


def test_cascades_at_every_width():
    for cols in range(1, 67):
        check_cascades((512 // cols, cols), 0.04)


@pytest.mark.parametrize("kind", KINDS_OF_GEOMETRY)
@pytest.mark.parametrize("density", [0, 0.03, 0.12])
def test_cascades_on_a_geometry(kind, density):
    check_cascades((12, 14), density, *geometries(12, 14, *kind))


@pytest.mark.parametrize("rule", ["cascade", "local", "single"])
@pytest.mark.parametrize("size", [31, 64, 512 + 77])
def test_a_batch_of_whole_vectors_and_a_rest(size, rule):
    shape, rng = (4, 5), np.random.default_rng(size)
    batch = ms.Batch(size, *shape, 2, seed=5, rule=rule)
    games = [reference.Game(*shape, 2, 5, slot, "safe", rule) for slot in range(size)]
    for _ in range(10):
        actions, where = rng.integers(0, 20, size), rng.random(size) < 0.8
        before = np.array([game.safe_left for game in games])
        for slot in np.flatnonzero(where):
            games[slot].play("reveal", divmod(int(actions[slot]), shape[1]))
        opened, status = batch.step(actions, where=where)
        assert batch.safe_left.tolist() == [game.safe_left for game in games]
        assert (opened == before - batch.safe_left).all()
        assert status.tolist() == [game.status for game in games]
        assert (batch.views == [as_array(game.view, shape) for game in games]).all()


def test_the_portable_tier_passes_the_same_tests():
    options = ["-q", "-p", "no:cacheprovider", "-k", "edges_of_words or whole_vectors"]
    done = run_python("-m", "pytest", *options, __file__, env={"MINESWEEPER_NO_AVX2": "1"})
    assert done.returncode == 0, done.stdout
