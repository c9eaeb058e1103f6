import copy
import gc
import pickle
import weakref
from collections import Counter

import numpy as np
import pytest
import reference
from helpers import assert_even, cells, game_on, mask, outside_cases, snapshot, spelled

import minesweeper as ms


class Annotated(ms.Game):
    pass


class Slotted(ms.Game):
    __slots__ = ("notes", "unset")


class SlottedBatch(ms.Batch):
    __slots__ = ("notes",)


def test_games_that_people_played():
    for case in outside_cases("played.jsonl"):
        game = ms.Game.from_board(mask(case["board"]))
        for kind, row, col in case["moves"]:
            getattr(game, kind)(row, col)
        assert game.status.name.lower() == case["status"]
        assert spelled(game.view).replace("*", "?") == "/".join(case["final"])


@pytest.mark.parametrize("cols", [1, 2, 3, 31, 32, 62, 63, 64, 65, 66, 127, 128, 129, 191, 500])
def test_floods_among_flags_match_the_reference(cols):
    rows, rng = 2500 // cols, np.random.default_rng(cols)
    for seed, density in enumerate([0, 0.01, 0.05, 0.1]):
        board = ms.generate(rows, cols, int(rows * cols * density), seed=seed)
        view = np.where(rng.random(board.shape) < 0.3 - 3 * density, ms.FLAG, ms.HIDDEN)
        game = ms.Game.from_board(board, view=view)
        model = reference.Game(rows, cols, game.mines, 0, 0, "any", "cascade", board.tolist())
        model.view = dict(np.ndenumerate(view))
        for row, col in rng.permutation(np.argwhere(board == 0))[:6].tolist():
            model.play("reveal", (row, col))
            game.reveal(row, col)
            assert game.view.ravel().tolist() == list(model.view.values())
            assert game.safe_left == model.safe_left
        while game.undo():
            pass
        assert np.array_equal(game.view, view)


@pytest.mark.parametrize("shape", [(1, 3_000_000), (500_000, 1), (2000, 2000)])
def test_a_huge_flood_and_its_undo(shape):
    game = ms.Game(*shape, 0)
    assert game.reveal(shape[0] // 2, shape[1] // 2) == game.view.size == len(game.changed)
    assert game.status is ms.Status.WON
    assert not game.view.any()
    assert game.undo()
    assert (game.view == ms.HIDDEN).all()
    assert game.board is None


@pytest.mark.parametrize("turned", [False, True])
def test_a_flood_winds_through_a_maze(turned):
    walls = np.zeros((403, 401), bool)
    walls[3::8, :-3] = walls[7::8, 3:] = True
    game = ms.Game.from_board(walls.T if turned else walls)
    assert game.reveal(0, 0) == np.count_nonzero(~walls)


def test_a_chord_onto_a_mine_loses_even_with_no_safe_cell_left():
    game = game_on("*./..", view=cells("?1/1?"))
    game.flag(1, 1)
    assert (game.chord(0, 1), game.status) == (0, ms.Status.LOST)
    game = game_on("*.*", view=cells("?2?"))
    assert game.status is ms.Status.WON
    game = game_on("*./..", view=cells("*1/11"))
    assert (game.safe_left, game.status) == (0, ms.Status.LOST)


def test_a_chord_on_a_zero_opens_what_a_flag_had_kept():
    game = game_on("....*")
    game.flag(0, 1)
    game.reveal(0, 0)
    game.flag(0, 1)
    assert (game.chord(0, 0), spelled(game.view)) == (3, "0001?")


def test_the_local_rule_picks_corners_evenly():
    def opened(seed):
        game = game_on("*../.../...", rule="local", seed=seed)
        game.reveal(1, 1)
        return spelled(game.view)

    counts = Counter(map(opened, range(2000)))
    assert set(counts) == {"?1?/11?/???", "?10/?10/???", "???/11?/00?", "???/?10/?00"}
    assert_even(counts.values(), 4)


def test_the_view_is_live_and_locked_and_outlives_its_game():
    game = ms.Game(seed=1)
    view = game.view
    game.reveal(4, 4)
    game.undo()
    game.reset()
    game.flag(0, 0)
    assert view.ctypes.data == game.view.ctypes.data
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.setflags(write=True)
    alive = weakref.ref(game)
    del game
    gc.collect()
    assert alive() is None
    assert spelled(view[:1]) == "F????????"


def test_everything_else_is_a_snapshot():
    board = ms.generate(seed=1)
    game = ms.Game.from_board(board)
    before = snapshot(game)
    board[:] = game.board[:] = 0
    game.moves.append(None)
    assert snapshot(game) == before
    assert (game.changed.shape, game.changed.dtype) == ((0, 2), np.intp)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
@pytest.mark.parametrize("subclass", [Annotated, Slotted])
def test_copies_of_a_subclass_keep_its_attributes(subclass, clone):
    game = subclass(seed=3)
    game.notes = ["corner first"]
    game.reveal(0, 0)
    twin = clone(game)
    assert (type(twin), twin.notes, snapshot(twin)) == (subclass, game.notes, snapshot(game))
    assert (twin.notes is game.notes) == (clone is copy.copy)
    assert game.copy(history=False).notes is game.notes
    batch = SlottedBatch(2)
    batch.notes, batch.other = "in a slot", "in the dict"
    assert (clone(batch).notes, clone(batch).other) == (batch.notes, batch.other)


def test_a_drawn_seed_replays():
    game = ms.Game(*ms.EXPERT)
    game.reveal(3, 4)
    assert 0 <= game.seed < 2**63
    assert np.array_equal(game.board, ms.generate(*ms.EXPERT, seed=game.seed, start=(3, 4)))


def test_repr_and_text():
    game = game_on("*.../....", seed=7)
    game.flag(0, 0)
    game.reveal(0, 3)
    assert repr(game) == "<Game 2x4, mines=1: playing>\nF 1     \n? 1     "
    assert ms.render_text(game.board) == "* 1     \n1 1     "
    assert len(repr(ms.Game(3000, 3000, 1))) < 4000
