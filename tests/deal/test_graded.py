"""Boards of a chosen difficulty."""

import io
import pickle

import logic
import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, geometries, spelled

import minesweeper as ms

ANY = ("easy", "extreme")


@pytest.mark.parametrize(
    ("size", "grades", "kind"),
    [
        *[((6, 7, 12), (grade, grade), None) for grade in range(1, 5)],
        ((9, 9, 35), (1, 4), None),
        ((7, 7, 36), (1, 4), None),
        ((5, 9, 20), (1, 1), None),
        ((1, 14, 3), (1, 2), None),
        ((6, 6, 9), (3, 4), None),
        ((18, 18, 260), (1, 1), None),
        *[((6, 6, 10), (2, 3), kind) for kind in KINDS_OF_GEOMETRY],
    ],
    ids=str,
)
def test_the_draws_are_those_of_the_manual(size, grades, kind):
    geometry, links = geometries(*size[:2], *kind) if kind else (None, reference.classic(*size[:2]))
    count = 4 if size[0] < 10 else 1
    options = {"seed": 5, "start": (0, 0), "difficulty": grades, "geometry": geometry}
    for index, board in enumerate(ms.generate(*size, count=count, **options)):
        assert board.tolist() == logic.Dealer(*size, 5, index, (0, 0), *grades, links).board


@pytest.mark.parametrize("size", [ms.BEGINNER, ms.INTERMEDIATE, ms.EXPERT])
@pytest.mark.parametrize("grade", list(ms.Difficulty)[:-1])
def test_each_difficulty_on_each_level(size, grade):
    boards = ms.generate(*size, seed=1, start=(3, 3), difficulty=grade, count=25, threads=2)
    assert (ms.grade(boards, (3, 3)) == grade).all()
    assert ((boards == ms.MINE).sum(axis=(1, 2)) == size.mines).all()
    assert np.array_equal(boards, ms.count_neighbors(boards == ms.MINE))
    assert not boards[:, 3, 3].any()
    for same in int(grade), grade.name.lower(), [grade, grade]:
        again = ms.generate(*size, seed=1, index=24, start=(3, 3), difficulty=same)
        assert np.array_equal(again, boards[24])


@pytest.mark.parametrize(
    ("size", "tathams_3bv"),
    [((9, 9, 35), 28.9), ((16, 16, 99), 110), ((16, 30, 170), 208), ((50, 50, 625), 1084)],
)
def test_dense_boards_are_real_puzzles(size, tathams_3bv):
    rows, cols, mines = size
    start = (rows // 2, cols // 2)
    boards = ms.generate(*size, seed=1, start=start, difficulty=ANY, count=20_000 // mines)
    assert ms.is_solvable(boards, start).all()
    assert ms.metrics(boards).bbbv.mean() > 0.95 * tathams_3bv
    corners = boards[:, [0, 1, -2, -1]][:, :, [0, 1, -2, -1]]
    assert (corners == ms.MINE).mean() < 1.4 * mines / (rows * cols)


@pytest.mark.parametrize("size", [(16, 30, 470), (300, 300, 18_000), (3, 3, 0), (1, 5, 2)])
def test_any_size_and_density(size):
    start = (size[0] // 2, size[1] // 2)
    board = ms.generate(*size, seed=1, start=start, difficulty=ANY)
    assert ((board == ms.MINE).sum(), ms.is_solvable(board, start)) == (size[2], True)


@pytest.mark.parametrize("difficulty", ["hard", (2, 4)])
def test_games_batches_and_what_is_stored_deal_the_same_boards(difficulty):
    options = {"seed": 3, "difficulty": difficulty}
    boards = ms.generate(start=(0, 5), count=2, **options)
    game, batch = ms.Game(**options), ms.Batch(2, **options)
    assert game.first_click == "opening"
    assert game.difficulty == (ms.Difficulty.HARD if difficulty == "hard" else difficulty)
    game.save(saved := io.StringIO())
    loaded = ms.Game.load(io.StringIO(saved.getvalue()))
    for one in game.copy(), pickle.loads(pickle.dumps(game)), loaded, batch.game(0), game:
        one.reveal(0, 5)
        assert spelled(one.board) == spelled(boards[0])
    for one in batch.copy(), pickle.loads(pickle.dumps(batch)), batch:
        one.step([5, 5])
        assert np.array_equal(one.boards, boards)


def test_environments_deal_the_same_boards():
    envs = pytest.importorskip("minesweeper.envs")
    boards = ms.generate(seed=3, start=(0, 5), count=2, difficulty="hard")
    env, vector = envs.MinesweeperEnv(difficulty=3), envs.MinesweeperVectorEnv(2, difficulty=3)
    env.reset(seed=3), vector.reset(seed=3)
    env, vector = pickle.loads(pickle.dumps([env, vector]))
    env.step(5), vector.step(np.array([5, 5]))
    assert np.array_equal([env.board, *vector.boards], boards[[0, 0, 1]])


@pytest.mark.parametrize(
    ("options", "error", "reason"),
    [
        ({"difficulty": ms.Difficulty.GUESS}, ValueError, "difficulty must be from 1 to 4"),
        ({"difficulty": "guess"}, ValueError, "difficulty must be"),
        ({"difficulty": 1.5}, TypeError, "a Difficulty, its name or a pair"),
        ({"difficulty": (3, 2)}, ValueError, "lowest, highest"),
        ({"difficulty": (1, 2, 3)}, ValueError, "lowest, highest"),
        ({"difficulty": 1.5}, TypeError, "difficulty"),
        ({"difficulty": True}, TypeError, "difficulty"),
        ({"difficulty": 1, "no_guess": True}, ValueError, "no_guess does not go with"),
        ({"difficulty": 1, "start": None}, ValueError, "difficulty needs start"),
    ],
)
def test_bad_requests(options, error, reason):
    with pytest.raises(error, match=reason):
        ms.generate(**{"start": (0, 0)} | options)


def test_a_request_that_cannot_be_met_says_what_to_relax_and_changes_nothing():
    game = ms.Game(9, 9, 1, difficulty="extreme")
    with pytest.raises(ms.TooHardError, match="too sparse"):
        game.reveal(4, 4)
    assert (game.board, game.moves) == (None, [])


def test_a_range_that_fails_goes_on_to_its_higher_grades():
    geometry, links = geometries(6, 2, "cross")
    options = {"seed": 1, "start": (3, 0), "geometry": geometry}
    board = ms.generate(6, 2, 2, difficulty=("medium", "extreme"), **options)
    assert board.tolist() == logic.Dealer(6, 2, 2, 1, 0, (3, 0), 2, 4, links).board
    assert np.array_equal(board, ms.generate(6, 2, 2, difficulty="hard", **options))
