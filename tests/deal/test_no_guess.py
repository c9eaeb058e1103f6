import pickle
from collections import Counter

import brute_force
import numpy as np
import pytest
import reference
from helpers import assert_even, cells, clears_by_probabilities, mask, outside_cases, snapshot

import minesweeper as ms


def test_outside_boards():
    for case in outside_cases("solvable.jsonl"):
        assert ms.is_solvable(mask(case["board"]), case["start"]) is case["solvable"]


@pytest.mark.parametrize("size", [(3, 4, 3), (4, 4, 3), (5, 3, 4), (1, 7, 2), (3, 4, 4)])
def test_solvability_against_brute_force(size):
    boards = ms.generate(*size, seed=1, start=(0, 0), first_click="opening", count=25)
    answers = [ms.is_solvable(board, (0, 0)) for board in boards]
    assert answers == [brute_force.is_solvable(board, (0, 0)) for board in boards]
    assert len(set(answers)) == 2


def test_solvability_at_its_edges():
    assert ms.is_solvable(mask(".*."), (0, 0))  # only the total shows that the far cell is safe
    assert not ms.is_solvable(mask(".**."), (0, 0))
    assert not ms.is_solvable(mask("*.."), (0, 0))
    assert ms.is_solvable(np.zeros((1500, 1500), bool), (0, 0))
    with pytest.raises(IndexError, match="start"):
        ms.is_solvable(mask("*.."), (1, 0))
    with pytest.raises(ValueError, match="board has 2"):
        ms.is_solvable(cells("*2"), (0, 1))


@pytest.mark.parametrize("size", [(9, 9, 22), ms.EXPERT])
def test_it_is_the_first_solvable_candidate_in_the_stream(size):
    for index, board in enumerate(ms.generate(*size, seed=3, start=(4, 5), no_guess=True, count=8)):
        stream = reference.Stream(3, index)
        while True:
            candidate = reference.count(
                *size[:2], reference.place(*size, stream, (4, 5), "opening")
            )
            if clears_by_probabilities(candidate, (4, 5)):
                break
        assert board.tolist() == candidate


def test_solvable_boards_are_equally_likely():
    everything = brute_force.fitting_boards(cells("0???/????/????"), 3)
    solvable = sum(ms.is_solvable(board, (0, 0)) for board in everything)
    boards = ms.generate(3, 4, 3, seed=1, start=(0, 0), no_guess=True, count=200 * solvable)
    assert_even(Counter(board.tobytes() for board in boards).values(), solvable)


def test_games_and_batches_deal_the_same_boards():
    boards = ms.generate(20, 30, 130, seed=2, start=(3, 4), no_guess=True, count=6, threads=2)
    batch = ms.Batch(6, 20, 30, 130, seed=2, no_guess=True, threads=2)
    batch = pickle.loads(pickle.dumps(batch))
    batch.step([3 * 30 + 4] * 6)
    assert np.array_equal(batch.boards, boards)
    game = ms.Game(20, 30, 130, seed=2, index=5, no_guess=True)
    game.reveal(3, 4)
    assert (game.first_click, game.no_guess) == ("opening", True)
    assert np.array_equal(game.board, boards[5])
    assert snapshot(pickle.loads(pickle.dumps(game))) == snapshot(game)


@pytest.mark.parametrize("count", [None, 2])
def test_a_geometry_of_the_classic_board_reaches_as_far(count):
    options = {"seed": 1, "start": (8, 15), "no_guess": True, "count": count}
    boards = ms.generate(16, 30, 136, geometry=ms.Geometry(16, 30), **options)
    assert np.array_equal(boards, ms.generate(16, 30, 136, **options))


def test_a_hopeless_request_ends_and_changes_nothing():
    with pytest.raises(ValueError, match="no_guess=True needs start"):
        ms.generate(no_guess=True)
    # In two rows, one mine is always a 50/50.
    game = ms.Game(2, 300, 1, no_guess=True)
    before = snapshot(game)
    with pytest.raises(ms.TooHardError, match="tends to force a guess"):
        game.reveal(0, 0)
    assert snapshot(game) == before
