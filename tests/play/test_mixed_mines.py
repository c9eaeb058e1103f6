"""Batches and stacks of boards in which each has its own number of mines."""

import copy
import pickle

import numpy as np
import pytest

import minesweeper as ms

SIZE = 21  # two groups of boards that are dealt together, and most of a third


def state(batch):
    arrays = (batch.views, batch.boards, batch.status, batch.indices, batch.mines, batch.safe_left)
    return [batch.seed, batch._next_mines.tolist(), *(array.tobytes() for array in arrays)]


def pickled(batch):
    return pickle.loads(pickle.dumps(batch))


HOLES = np.eye(7, 9, dtype=bool)

# The options, and the most mines to try with them.
KINDS = {
    "beginner": ({"rows": 9, "cols": 9}, 80),
    "expert": ({"rows": 16, "cols": 30, "first_click": "opening"}, 471),
    "wide": ({"rows": 3, "cols": 200, "first_click": "any"}, 599),
    "local": ({"rows": 5, "cols": 6, "rule": "local"}, 12),
    "single": ({"rows": 5, "cols": 6, "rule": "single"}, 29),
    "no guess": ({"rows": 8, "cols": 8, "no_guess": True}, 12),
    "graded": ({"rows": 8, "cols": 8, "difficulty": ("easy", "extreme")}, 12),
    "torus": ({"geometry": ms.Geometry(7, 9, wrap=True), "first_click": "opening"}, 54),
    "hexagons": ({"geometry": ms.Geometry(7, 9, neighbors="hex")}, 62),
    "holes": ({"geometry": ms.Geometry(7, 9, holes=HOLES)}, 55),
    "no guess, holes": ({"geometry": ms.Geometry(7, 9, holes=HOLES), "no_guess": True}, 6),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_slot_equals_the_game_of_its_index_and_mines(kind):
    options, most = KINDS[kind]
    rng = np.random.default_rng(3)
    later = rng.integers(0, most + 1, SIZE)
    batch = ms.Batch(SIZE, mines=later, seed=5, index=7, **options)
    games = [ms.Game(mines=later[i], seed=5, index=7 + i, **options) for i in range(SIZE)]
    for turn in range(24):
        actions = rng.integers(0, batch.views[0].size, SIZE)
        opened, status = batch.step(actions)
        for slot, game in enumerate(games):
            assert opened[slot] == game.reveal(*divmod(actions[slot], batch.cols))
            assert status[slot] == game.status

        mask, mines = rng.random(SIZE) < 0.6, rng.integers(0, most + 1, SIZE)
        if turn % 4 == 1:
            batch.reset(mask, mines=mines)
            later = np.where(mask, mines, later)
        elif turn % 4 == 2:
            batch.reset(mask, mines=mines[0])
            later = np.where(mask, mines[0], later)
        else:
            batch.reset(mask)
        for slot in np.flatnonzero(mask):
            index = games[slot].index + SIZE
            games[slot] = ms.Game(mines=later[slot], seed=5, index=index, **options)
        if turn % 4 == 3:
            chosen = rng.random(SIZE) < 0.5
            batch._set_mines(mines, chosen)
            later = np.where(chosen, mines, later)

        batch = [pickled, copy.copy, copy.deepcopy][turn % 3](batch)
        assert batch._next_mines.tolist() == later.tolist()
        for slot, game in enumerate(games):
            twin = batch.game(slot)
            assert batch.mines[slot] == twin.mines == game.mines
            assert batch.safe_left[slot] == twin.safe_left == game.safe_left
            assert (batch.views[slot] == game.view).all()
            assert game.board is None or (batch.boards[slot] == game.board).all()


def test_a_new_seed_keeps_each_slots_mines():
    batch = ms.Batch(3, 9, 9, [5, 10, 15], seed=1)
    batch.step([0, 1, 2])
    batch.reset(seed=2)
    assert state(batch) == state(ms.Batch(3, 9, 9, [5, 10, 15], seed=2))
    batch.reset(seed=3, mines=[1, 2, 3])
    assert state(batch) == state(ms.Batch(3, 9, 9, [1, 2, 3], seed=3))


def test_a_loaded_slot_goes_back_to_its_own_mines():
    batch = ms.Batch(2, 4, 4, [2, 3], first_click="opening")
    batch.load(np.arange(16).reshape(4, 4) > 0, slots=[1])  # more than a deal has room for
    batch = pickled(batch)
    assert batch.mines.tolist() == [2, 15]
    assert batch.game(1).mines == 15
    batch.reset()
    assert batch.mines.tolist() == [2, 3]


@pytest.mark.parametrize("wrong", [-1, 81, 2**32 + 5])
def test_mines_that_do_not_fit_name_the_slot_and_change_nothing(wrong):
    mines, message = [5, 6, wrong], f"slot 2: mines must be from 0 to 80 .* got {wrong}$"
    with pytest.raises(ValueError, match=message):
        ms.Batch(3, 9, 9, mines)
    batch = ms.Batch(3, seed=1)
    batch.step([0, 1, 2])
    before = state(batch)
    for call in (
        lambda: batch.reset(mines=mines),
        lambda: batch.reset(seed=2, mines=mines),
        lambda: batch.reset([0, 0, 1], mines=wrong),
        lambda: batch._set_mines(mines),
    ):
        with pytest.raises(ValueError, match=message):
            call()
        assert state(batch) == before
    batch.reset([1, 1, 0], mines=mines)
    assert batch.mines.tolist() == [5, 6, 10]


@pytest.mark.parametrize(
    ("mines", "error"),
    [
        ([1], ValueError),
        ([[1, 2, 3]], ValueError),
        ([1.0, 2.0, 3.0], TypeError),
        ([True, False, True], TypeError),
        ("123", TypeError),
    ],
)
def test_mines_of_the_wrong_shape_or_type(mines, error):
    with pytest.raises(error, match="mines must"):
        ms.Batch(3, 9, 9, mines)
    with pytest.raises(error, match="mines must"):
        ms.Batch(3).reset(mines=mines)
    with pytest.raises(error, match="mines must"):
        ms.generate(9, 9, mines, count=3)


@pytest.mark.parametrize("key", ["present_mines", "next_mines"])
def test_a_pickle_with_mines_that_do_not_fit_is_refused(key):
    stored, attributes = ms.Batch(2).__reduce__()[2]
    stored[key] = np.array([10, 81], "<i4").tobytes()
    with pytest.raises(ValueError, match="mines"):
        ms.Batch(1).__setstate__((stored, attributes))


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("kind", [kind for kind in KINDS if "rule" not in KINDS[kind][0]])
def test_each_generated_board_equals_the_single_call(kind, threads):
    options, most = KINDS[kind]
    options = options | {"seed": 2}
    count, rng = 203, np.random.default_rng(4)
    cells = np.argwhere(ms.Game(mines=0, **options).view == ms.HIDDEN)
    mines, starts = rng.integers(0, most + 1, count), rng.choice(cells, count)
    for given_mines, given_start in (mines, starts), (most, starts.tolist()), (mines, starts[0]):
        boards = ms.generate(
            mines=given_mines, start=given_start, count=count, index=9, threads=threads, **options
        )
        each_mines = np.broadcast_to(given_mines, count)
        each_start = np.broadcast_to(given_start, (count, 2))
        for i in range(count):
            single = ms.generate(mines=each_mines[i], start=each_start[i], index=9 + i, **options)
            assert (boards[i] == single).all()


def test_generating_every_number_of_mines_with_no_start():
    out = np.empty((82, 9, 9), np.uint8)
    assert ms.generate(9, 9, range(82), count=82, seed=1, out=out) is out
    for mines, board in enumerate(out):
        assert (board == ms.generate(9, 9, mines, seed=1, index=mines)).all()
    assert ms.generate(9, 9, [], count=0).shape == (0, 9, 9)
    assert (ms.generate(count=2, start=[(0, 0), (1, 1)]) == ms.MINE).sum() == 20


def test_generate_names_the_board_at_fault_and_writes_nothing():
    out = np.full((2, 9, 9), 77, np.uint8)
    options = {"count": 2, "first_click": "opening", "out": out}
    with pytest.raises(ValueError, match=r"board 1: mines must be from 0 to 72 .* got 77"):
        ms.generate(9, 9, 77, start=[(0, 0), (4, 4)], **options)
    with pytest.raises(IndexError, match="board 1: start: col must be from 0 to 8, got -3"):
        ms.generate(9, 9, 10, start=[(0, 0), (4, -3)], **options)
    with pytest.raises(ValueError, match=r"shape \(2, 2\), got \(3, 2\)"):
        ms.generate(9, 9, 10, start=[(0, 0)] * 3, **options)
    with pytest.raises(ValueError, match="needs start"):
        ms.generate(9, 9, [1, 2], **options)
    assert (out == 77).all()


@pytest.mark.slow
def test_a_puzzle_that_is_not_found_is_explained_by_its_own_mines():
    options = {"difficulty": "extreme", "seed": 1}
    with pytest.raises(ms.TooHardError) as alone:
        ms.generate(9, 9, 0, start=(4, 4), index=1, **options)
    with pytest.raises(ms.TooHardError) as in_stack:
        ms.generate(9, 9, [20, 0], start=(4, 4), count=2, **options)
    assert str(in_stack.value) == f"board 1: {alone.value}"
    batch = ms.Batch(2, 9, 9, 20, **options)
    batch.reset(seed=1, mines=[20, 0])
    with pytest.raises(ms.TooHardError) as in_batch:
        batch.step([40, 40])
    assert str(in_batch.value) == f"slot 1: {alone.value}"
