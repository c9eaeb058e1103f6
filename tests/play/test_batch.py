import copy
import gc
import pickle

import numpy as np
import pytest

import minesweeper as ms


def state(batch):
    arrays = (batch.views, batch.boards, batch.status, batch.indices)
    return [batch.seed, *(array.tobytes() for array in arrays)]


def play(batch, steps, seed=0):
    rng, cells, outputs = np.random.default_rng(seed), batch.views[0].size, []
    for _ in range(steps):
        opened, status = batch.step(rng.integers(0, cells, len(batch)))
        outputs += [opened.tobytes(), status.tobytes()]
        batch.reset(status != 0)
    return outputs


@pytest.mark.parametrize("rule", ["cascade", "local"])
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
    assert repr(batch) == "<Batch of 3 games, 9x9, seed=2>"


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
    "clone", [copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))]
)
def test_a_copy_plays_on_alike(clone):
    batch = ms.Batch(50, 4, 4, 2, rule="local", first_click="any", threads=None)
    play(batch, 5)
    batch.step(np.arange(50) % 16)
    batch.reset(np.arange(50) < 5)
    twin = clone(batch)
    assert state(twin) == state(batch)
    assert play(twin, 20) == play(batch, 20)


@pytest.mark.parametrize("damage", ["boards", "views", "indices", "version"])
def test_a_damaged_pickle_is_refused(damage):
    batch = ms.Batch(2, seed=1)
    batch.step([0, 0])
    stored = batch.__reduce__()[2][0]
    stored[damage] = {"version": 2, "indices": b""}.get(damage, bytes(162))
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
