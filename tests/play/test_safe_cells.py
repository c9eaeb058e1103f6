"""Boards that hold SAFE in place of some numbers, against the plain reference."""

import io
import pickle
import random

import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, geometries

import minesweeper as ms

SHAPES = [(2, 9), (16, 30), (10, 70), (45, 50)]  # for each flood, and each way to measure
VARIANTS = [(shape, None, rule) for shape in SHAPES for rule in ("cascade", "single", "local")]
VARIANTS += [((6, 8), kind, rule) for kind in KINDS_OF_GEOMETRY for rule in ("cascade", "single")]
BOARD = np.array([[0, 0, ms.SAFE, ms.MINE], [ms.SAFE, 0, 1, ms.SAFE]], np.uint8)


def random_board(rng, shape, links):
    mines = max(1, int(len(links) * rng.choice([0.03, 0.15])))
    board = np.array(reference.board(*shape, mines, rng.randrange(99), links=links), np.uint8)
    numbers = [cell for cell in links if board[cell] != ms.MINE]
    for cell in rng.sample(numbers, int(len(numbers) * rng.choice([0.1, 0.4, 1]))):
        board[cell] = ms.SAFE
    return board, mines


@pytest.mark.parametrize(("shape", "kind", "rule"), VARIANTS)
@pytest.mark.parametrize("seed", range(2))
def test_games_follow_the_reference(shape, kind, rule, seed):
    rng = random.Random(repr((shape, kind, rule, seed)))
    geometry, links = geometries(*shape, *kind) if kind else (None, reference.classic(*shape))
    board, mines = random_board(rng, shape, links)
    game = ms.Game.from_board(board, rule=rule, geometry=geometry, lives=3)
    model = reference.Game(
        *shape, mines, game.seed, game.index, "any", rule, board.tolist(), links, 3
    )
    expected = ms.Metrics(*reference.metrics(board.tolist(), lambda *cell: links[cell]))
    assert ms.metrics(board, geometry=geometry) == expected
    assert ms.metrics(board, view=game.view, geometry=geometry) == expected
    for _ in range(80):
        name = rng.choice(["reveal", "reveal", "reveal", "chord", "chord", "flag", "undo"])
        cell = rng.choice(list(model.view))
        view = np.array(game.view)
        if name == "undo":
            assert game.undo() == model.undo()
        else:
            result = game.apply((name, *cell))
            assert result == model.apply(name, cell)
            if name == "reveal" and rule == "cascade" and result.effect != "game_over":
                ms.reveal(board, view, *cell, geometry=geometry)
                assert np.array_equal(view, game.view)
        assert game.view.ravel().tolist() == list(model.view.values())
        assert (game.status, game.lives_left) == (model.status, model.lives_left)
    file = io.BytesIO()
    game.save(file)
    for copy in pickle.loads(pickle.dumps(game)), ms.Game.load(io.BytesIO(file.getvalue())):
        assert np.array_equal(copy.board, board)
        assert np.array_equal(copy.view, game.view)
        assert copy.status == game.status


def test_a_safe_cell_opens_alone_has_no_chord_and_counts_towards_a_win():
    game = ms.Game.from_board(BOARD)
    assert game.apply(("reveal", 1, 0)).waves == [[(1, 0, ms.SAFE)]]
    assert game.apply(("chord", 1, 0)).effect == ms.Effect.NOT_A_NUMBER
    game.reveal(0, 0)
    assert game.status == ms.Status.PLAYING
    game.reveal(1, 3)
    assert game.status == ms.Status.WON


def test_the_other_cells_are_still_checked():
    wrong = BOARD.copy()
    wrong[1, 2] = 2
    with pytest.raises(ValueError, match=r"has 2 at \(1, 2\)"):
        ms.Game.from_board(wrong)
    with pytest.raises(ValueError, match="hole"):
        ms.metrics([[0, ms.SAFE]], geometry=ms.Geometry(1, 2, holes=[[False, True]]))


def test_planes_text_and_pictures():
    assert np.array_equal(ms.one_hot(BOARD).sum(axis=0), BOARD != ms.SAFE)
    assert ms.render_text(BOARD) == "    o * \no   1 o "
    tiles = {ms.render_image([[code]]).tobytes() for code in [*range(ms.VOID), ms.SAFE]}
    assert len(tiles) == 13


def test_batches_and_files_refuse_it():
    batch = ms.Batch(2, 2, 4, 1)
    before = batch.boards.copy()
    with pytest.raises(ValueError, match=r"boards has SAFE \(13\) at \(0, 2\)"):
        batch.load(BOARD)
    with pytest.raises(ValueError, match="views has SAFE"):
        batch.load(BOARD == ms.MINE, BOARD)
    assert np.array_equal(batch.boards, before)
    with pytest.raises(ValueError, match="board has SAFE"):
        ms.save_board(io.BytesIO(), BOARD)
    with pytest.raises(ValueError, match="view has SAFE"):
        ms.save_position(io.BytesIO(), BOARD, 1)
    file = io.BytesIO()
    np.save(file, BOARD)
    for load in ms.load_board, ms.load_position:
        with pytest.raises(ValueError, match=r"is 13, but|'13' is not a cell"):
            load(io.BytesIO(file.getvalue()))


def test_environments_refuse_it():
    pytest.importorskip("gymnasium")
    envs = pytest.importorskip("minesweeper.envs")
    env = envs.MinesweeperEnv(rows=2, cols=4, mines=1)
    with pytest.raises(ValueError, match="has SAFE"):
        env.reset(options={"board": BOARD})
