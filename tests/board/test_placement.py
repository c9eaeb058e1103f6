import hashlib
import math
from collections import Counter

import numpy as np
import pytest
import reference
from helpers import assert_even, spelled
from hypothesis import given
from hypothesis import strategies as st

import minesweeper as ms

keys = st.integers(0, 2**64 - 1)


def test_reference_generator_is_numpys_sfc64():
    stream, theirs = reference.Stream(5, 6), np.random.SFC64()
    words = np.array([stream.a, stream.b, stream.c, stream.counter], np.uint64)
    theirs.state = theirs.state | {"state": {"state": words}}
    assert [stream.word() for _ in range(100)] == theirs.random_raw(100).tolist()


@given(st.data(), st.integers(1, 14), st.integers(1, 40), keys, keys)
def test_boards_follow_the_documented_draws(data, rows, cols, seed, index):
    start = data.draw(st.none() | st.tuples(st.integers(0, rows - 1), st.integers(0, cols - 1)))
    first_click = data.draw(st.sampled_from(["any", "safe", "opening"][: 3 if start else 2]))
    most = rows * cols - len(reference.protected(rows, cols, start, first_click))
    mines = data.draw(st.integers(0, most) | st.integers(max(most - 5, 0), most))
    options = {"seed": seed, "index": index, "start": start, "first_click": first_click}
    boards = ms.generate(rows, cols, mines, count=5, **options)
    for i, board in enumerate(boards):
        key = (index + i) % 2**64
        assert board.tolist() == reference.board(rows, cols, mines, seed, key, start, first_click)
    assert np.array_equal(ms.generate(rows, cols, mines, **options), boards[0])
    assert np.array_equal(ms.place_mines(rows, cols, mines, **options), boards[0] == ms.MINE)


@pytest.mark.parametrize(
    ("rows", "cols", "mines"),
    [(1001, 1003, 60_001), (1501, 1503, 70_001), (1, 2_200_003, 2_150_000)],
)
def test_large_boards_follow_them_through_refused_words(rows, cols, mines):
    stream = reference.Stream(3, 4)
    expected = reference.place(rows, cols, mines, stream, (0, 5), "opening")
    mask = ms.place_mines(rows, cols, mines, seed=3, index=4, start=(0, 5), first_click="opening")
    assert stream.refused > 0
    assert np.flatnonzero(mask).tolist() == sorted(expected)


def test_many_boards_equal_single_ones_where_a_word_is_refused():
    boards = ms.generate(40, 50, 501, seed=1, start=(3, 3), first_click="opening", count=40_000)
    for index, board in enumerate(boards):
        single = ms.generate(40, 50, 501, seed=1, index=index, start=(3, 3), first_click="opening")
        assert board.tobytes() == single.tobytes()


def test_known_answers():
    assert spelled(ms.generate(3, 5, 4, seed=0)) == "12*3*/*213*/11011"
    digest = hashlib.sha256()
    for size in (ms.BEGINNER, ms.EXPERT, (7, 7, 40), (1, 300, 17), (2000, 1500, 500_000)):
        for first_click in ("any", "safe", "opening"):
            options = {"seed": 2**63 + 1, "index": 2**64 - 2, "start": (0, 3), "count": 4}
            digest.update(ms.generate(*size, first_click=first_click, **options).tobytes())
    assert digest.hexdigest()[:32] == "a07b677b63f6feaa39ec82234cd14e2e"


@pytest.mark.parametrize(
    ("size", "first_click", "allowed"),
    [
        ((3, 3, 3), "any", 9),
        ((3, 3, 6), "any", 9),
        ((3, 3, 4), "safe", 8),
        ((3, 4, 3), "opening", 8),
        ((3, 4, 6), "opening", 8),
        ((6, 8, 43), "opening", 44),
        ((6, 8, 45), "safe", 47),
    ],
)
def test_every_layout_is_equally_likely(size, first_click, allowed):
    layouts = math.comb(allowed, size[2])
    boards = ms.generate(*size, seed=11, start=(0, 0), first_click=first_click, count=150 * layouts)
    assert_even(Counter(board.tobytes() for board in boards).values(), layouts)


def test_neighbouring_seeds_and_indices_are_unrelated():
    def cell(seed, index):
        return int(ms.place_mines(1, 6, 1, seed=seed, index=index).argmax())

    triples = ((cell(k, 1), cell(k + 1, 0), cell(k, 0)) for k in range(0, 20_000, 2))
    assert_even(Counter(triples).values(), 6**3)


def test_only_mines_on_protected_cells_move():
    for seed in range(100):
        plain = ms.place_mines(*ms.EXPERT, seed=seed)
        opened = ms.place_mines(*ms.EXPERT, seed=seed, start=(5, 5), first_click="opening")
        assert not opened[4:7, 4:7].any()
        assert (plain != opened).sum() == 2 * plain[4:7, 4:7].sum()


def test_defaults_and_out():
    assert np.array_equal(ms.generate(seed=1), ms.generate(9, 9, 10, seed=1))
    assert ms.generate(count=0).shape == (0, 9, 9)
    assert ms.place_mines().dtype == bool
    out = np.empty((3, 9, 9), np.uint8)
    assert ms.generate(seed=1, count=3, out=out) is out
    assert np.array_equal(out, ms.generate(seed=1, count=3))
