"""A deal that fails says why, and its advice works."""

import re

import numpy as np
import pytest

import minesweeper as ms


@pytest.mark.parametrize("option", [{"no_guess": True}, {"difficulty": ("easy", "extreme")}])
def test_a_board_past_the_solvers_size(option):
    [name] = option
    with pytest.raises(ms.TooHardError, match=f"too large for {name}.* 16,777,216 cells"):
        ms.generate(4097, 4096, 9, start=(0, 0), **option)


@pytest.mark.parametrize(
    ("size", "option", "cause", "offers_range"),
    [
        ((2, 9, 3), {"no_guess": True}, "that number of mines tends to force a guess", False),
        ((9, 9, 1), {"difficulty": "hard"}, "too sparse", True),
        ((16, 30, 200), {"no_guess": True}, "too rare", True),
    ],
)
def test_the_cause_and_the_advice(size, option, cause, offers_range):
    with pytest.raises(ms.TooHardError, match=cause) as caught:
        ms.Game(*size, seed=1, **option).reveal(0, 0)
    message = str(caught.value)
    mines = int(re.search(r"try mines=(\d+)", message)[1])
    assert ms.Game(*size[:2], mines, seed=1, **option).reveal(0, 0)
    assert ("difficulty=('easy', 'extreme')" in message) == offers_range
    if offers_range:
        assert ms.Game(*size, seed=1, difficulty=("easy", "extreme")).reveal(0, 0)


def split_row():
    """Two cells, a hole and four cells. With two mines, only a start among the four can win."""
    return ms.Geometry(1, 7, holes=np.arange(7).reshape(1, 7) == 2)


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_names_the_first_slot_that_got_no_board(threads):
    batch = ms.Batch(200, 1, 7, 2, seed=1, no_guess=True, geometry=split_row(), threads=threads)
    actions = np.full(200, 3)
    actions[[70, 150]] = 0, 1
    with pytest.raises(ms.TooHardError, match=r"^slot 70: .* from \(0, 0\)"):
        batch.step(actions)
    assert not (batch.boards == ms.MINE).any()


def test_an_environment_names_the_slot():
    envs = pytest.importorskip("minesweeper.envs")
    vector = envs.MinesweeperVectorEnv(3, 1, 7, 2, no_guess=True, geometry=split_row())
    vector.reset(seed=1)
    with pytest.raises(ms.TooHardError, match=r"^slot 2: "):
        vector.step(np.array([3, 3, 0]))
