import copy
import gc
import pickle

import numpy as np
import pytest
from helpers import snapshot

import minesweeper as ms

BOARDS = ms.generate(seed=9, count=3)


def state(batch):
    arrays = (batch.views, batch.boards, batch.status, batch.indices, batch.mines, batch.safe_left)
    return [batch.seed, *(array.tobytes() for array in arrays)]


def play(batch, steps, seed=0):
    rng, cells, outputs = np.random.default_rng(seed), batch.views[0].size, []
    for _ in range(steps):
        opened, status = batch.step(rng.integers(0, cells, len(batch)))
        outputs += [opened.tobytes(), status.tobytes()]
        batch.reset(status != 0)
    return outputs


@pytest.mark.parametrize("rule", ["cascade", "local", "single"])
@pytest.mark.parametrize("first_click", ["any", "safe", "opening"])
@pytest.mark.parametrize("size", [(4, 5, 3), ms.EXPERT, (1, 70, 2)])
def test_each_slot_equals_its_game_through_many_resets(size, first_click, rule):
    options, first = {"seed": 5, "first_click": first_click, "rule": rule}, 2**64 - 20
    batch, rng = ms.Batch(7, *size, index=first, **options), np.random.default_rng(1)
    games = [ms.Game(*size, index=first + slot, **options) for slot in range(7)]
    for _ in range(200):
        actions = rng.integers(0, size[0] * size[1], 7)
        opened, status = batch.step(actions)
        assert (opened.dtype, status.dtype) == (np.int32, np.uint8)
        assert opened.tolist() == [games[i].reveal(*divmod(actions[i], size[1])) for i in range(7)]
        assert status.tolist() == [game.status for game in games]
        mask = rng.random(7) < np.where(status, 0.7, 0.05)
        batch.reset(mask)
        for slot, game in enumerate(games):
            if mask[slot]:
                game.reset(index=(game.index + 7) % 2**64)
            assert int(batch.indices[slot]) == game.index
            assert batch.status[slot] == game.status
            assert (batch.views[slot] == game.view).all()
            assert (batch.boards[slot] == (ms.HIDDEN if game.board is None else game.board)).all()


def test_reset_all_and_reseed():
    batch = ms.Batch(3, seed=1, index=10)
    batch.step([0, 1, 2])
    batch.reset()
    assert state(batch) == state(ms.Batch(3, seed=1, index=13))
    batch.reset([0, 1, 0])
    assert batch.indices.tolist() == [13, 17, 15]
    batch.reset(seed=2)
    assert state(batch) == state(ms.Batch(3, seed=2))
    assert repr(batch) == "<Batch of 3 games, 9x9>"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b: b.step([0, 1, 81]), IndexError, r"actions\[2\] must be from 0 to 80, got 81"),
        (lambda b: b.step([0, -1, 0]), IndexError, r"actions\[1\]"),
        (lambda b: b.step([0, 0, 2**32]), IndexError, r"actions\[2\]"),
        (lambda b: b.step(np.full(3, 2**64 - 1, np.uint64)), IndexError, str(2**64 - 1)),
        (lambda b: b.step([0, 1]), ValueError, r"shape \(3,\), got \(2,\)"),
        (lambda b: b.step(0), ValueError, "shape"),
        (lambda b: b.step([0.0, 1, 2]), TypeError, "actions must be an array of integers"),
        (lambda b: b.step([True] * 3), TypeError, "not of bool"),
        (lambda b: b.step([0, 0, 0], where=[True]), ValueError, "where must have shape"),
        (lambda b: b.step([-1, 0, 99], where=[0, 1, 1]), IndexError, r"actions\[2\]"),
        (lambda b: b.load(BOARDS[:2]), ValueError, r"boards must have shape .*\(3, 9, 9\)"),
        (lambda b: b.load(BOARDS, BOARDS[0, :2]), ValueError, "views must have shape"),
        (lambda b: b.load(BOARDS, BOARDS[[0, 1, 1]]), ValueError, "position 2: view shows"),
        (
            lambda b: b.load(BOARDS + np.eye(3, dtype=int)[1, :, None, None]),
            ValueError,
            "position 1",
        ),
        (lambda b: b.load(np.ones((9, 9), bool)), ValueError, "at least one safe cell"),
        (lambda b: b.load(BOARDS, slots=[0, 2, 2]), ValueError, "slot 2 twice"),
        (lambda b: b.load(BOARDS[0], slots=[3]), IndexError, "slots must be from 0 to 2, got 3"),
        (lambda b: b.game(-1), IndexError, "slot must be from 0 to 2"),
        (lambda b: b.reset([True]), ValueError, "mask must have shape"),
        (lambda b: b.reset(1), ValueError, "mask must have shape"),
        (lambda b: b.reset([0, 1, 2]), ValueError, "only 0 and 1"),
        (lambda b: b.reset([True] * 3, seed=1), ValueError, "mask must be None"),
        (lambda b: b.reset(seed=-1), ValueError, "seed must be"),
        (lambda b: b.__init__(0), ValueError, "size must be from 1"),
        (lambda b: b.__init__(2**62), MemoryError, "memory"),
        (lambda b: b.__init__(3, threads=0), ValueError, "threads must be from 1"),
    ],
)
def test_a_refused_call_changes_nothing(call, error, message):
    batch = ms.Batch(3, seed=1)
    play(batch, 3)
    before = state(batch)
    with pytest.raises(error, match=message):
        call(batch)
    assert state(batch) == before


@pytest.mark.parametrize("dtype", [np.uint8, np.int16, ">i8", np.uint64])
def test_actions_of_any_integer_type_and_stride(dtype):
    one, other = ms.Batch(4, seed=1), ms.Batch(4, seed=1)
    one.step(np.arange(8).astype(dtype)[::-2])
    other.step([7, 5, 3, 1])
    assert state(one) == state(other)


def test_arrays_are_live_and_locked_and_outlive_the_batch():
    batch = ms.Batch(2, seed=1)
    views, boards = batch.views, batch.boards
    batch.reset(seed=3)
    batch.step([0, 0])
    del batch
    gc.collect()
    assert np.array_equal(boards, ms.generate(seed=3, start=(0, 0), count=2))
    assert np.array_equal(views[:, 0, 0], boards[:, 0, 0])
    assert not views.flags.writeable
    assert not boards.flags.writeable


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, ms.Batch.copy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_plays_on_alike(clone):
    batch = ms.Batch(50, 4, 4, 2, rule="local", first_click="any", threads=None)
    play(batch, 5)
    batch.step(np.arange(50) % 16)
    batch.reset(np.arange(50) < 5)
    batch.load(np.eye(4, dtype=bool), slots=[3, 40])
    twin = clone(batch)
    assert state(twin) == state(batch)
    assert play(twin, 20) == play(batch, 20)


@pytest.mark.parametrize("damage", ["boards", "views", "indices", "version"])
def test_a_damaged_pickle_is_refused(damage):
    batch = ms.Batch(2, seed=1)
    batch.step([0, 0])
    stored = batch.__reduce__()[2][0]
    stored[damage] = {"version": 4, "indices": b""}.get(damage, bytes(162))
    with pytest.raises(ValueError, match=damage.rstrip("s")):
        batch.__setstate__((stored, {}))


@pytest.mark.parametrize("threads", [2, 3, 7, None])
def test_the_same_bytes_at_any_thread_count(threads):
    one, many = ms.Batch(50_001, seed=1), ms.Batch(50_001, seed=1, threads=threads)
    assert play(one, 4) == play(many, 4)
    assert state(one) == state(many)
    for size, count in [(ms.EXPERT, 10_001), ((700, 700, 50_000), 9)]:
        options = {"seed": 1, "start": (1, 1), "count": count}
        boards = ms.generate(*size, threads=threads, **options)
        assert np.array_equal(boards, ms.generate(*size, **options))


@pytest.mark.parametrize("no_guess", [False, True])
def test_a_slot_that_sits_out_is_not_dealt(no_guess):
    batch, whole = (ms.Batch(3, seed=1, no_guess=no_guess) for _ in range(2))
    assert batch.step([4, -7, 2**40], where=[True, False, False])[0][1:].tolist() == [0, 0]
    assert (batch.boards[1:] == ms.HIDDEN).all()
    batch.step([80, 5, 6], where=[False, True, True])
    whole.step([4, 5, 6])
    assert state(batch) == state(whole)


@pytest.mark.parametrize("rule", ["cascade", "local", "single"])
def test_loaded_slots_play_as_games_on_their_boards(rule):
    rng = np.random.default_rng(0)
    boards = ms.count_neighbors(rng.random((40, 5, 6)) < rng.random((40, 1, 1)) / 3)
    views = np.where(rng.random(boards.shape) < rng.random((40, 1, 1)) / 5, boards, ms.HIDDEN)
    batch, slots = (
        ms.Batch(50, 5, 6, 4, seed=1, rule=rule, first_click="opening"),
        rng.permutation(50)[:40],
    )
    batch.load(boards, np.where((views == ms.HIDDEN) & (boards == 1), ms.FLAG, views), slots=slots)
    assert np.array_equal(batch.views[slots], views)
    assert np.array_equal(batch.mines[slots], (boards == ms.MINE).sum(axis=(1, 2)))
    games = [batch.game(slot) for slot in range(50)]
    assert [game.index for game in games] == list(range(50))
    for actions in rng.integers(0, 30, (6, 50)):
        opened, status = batch.step(actions)
        assert opened.tolist() == [
            g.reveal(*divmod(a, 6)) for g, a in zip(games, actions, strict=True)
        ]
        assert status.tolist() == [game.status for game in games]
        assert batch.safe_left.tolist() == [game.safe_left for game in games]
    assert np.array_equal(batch.boards[slots], boards)
    for slot, game in enumerate(games):
        assert snapshot(pickle.loads(pickle.dumps(batch.game(slot)))) == snapshot(game) | {
            "moves": []
        }
    batch.reset()
    assert state(batch) == state(ms.Batch(50, 5, 6, 4, seed=1, index=50))


def test_loading_a_batchs_own_grids():
    batch = ms.Batch(3, seed=1)
    batch.step([0, 40, 80])
    boards, views = batch.boards.copy(), batch.views.copy()
    batch.load(batch.boards[:2], batch.views[:2], slots=[False, True, True])
    assert np.array_equal((batch.boards, batch.views), (boards[[0, 0, 1]], views[[0, 0, 1]]))
    assert (batch.rows, batch.cols) == (9, 9)
