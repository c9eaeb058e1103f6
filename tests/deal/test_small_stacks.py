"""Every threaded call fits the smallest stack that Python gives a thread."""

import os

import pytest
from helpers import run_script

CALLS = """
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np

import minesweeper as ms

try:
    from minesweeper.envs import MinesweeperVectorEnv
except ImportError:
    MinesweeperVectorEnv = None


def call_everything(size, count, geometry=None):
    shared = {"threads": 2, "geometry": geometry}
    clicks = np.zeros(count, int)
    boards = ms.generate(*size, seed=1, start=(0, 0), count=count, **shared)
    for puzzle in {"no_guess": True}, {"difficulty": "extreme"}:
        ms.generate(*size, seed=1, start=(0, 0), count=4, **puzzle, **shared)
        ms.Batch(4, *size, seed=1, **puzzle, **shared).step(clicks[:4])
    batch = ms.Batch(count, *size, seed=1, **shared)
    batch.step(clicks)
    views = batch.views.copy()
    batch.reset()
    batch.load(boards)
    ms.metrics(boards, **shared)
    ms.metrics(boards, view=views, **shared)
    ms.is_solvable(boards, (0, 0), **shared)
    ms.grade(boards, (0, 0), **shared)
    ms.probabilities(views, size[2], **shared)
    ms.hint(views, size[2], **shared)
    ms.sample_boards(views[0], size[2], count=count, seed=1, **shared)
    ms.simulate(*size, games=count, seed=1, **shared)
    ms.simulate(*size, games=4, seed=1, no_guess=True, **shared)
    if MinesweeperVectorEnv:
        vector = MinesweeperVectorEnv(count, *size, **shared)
        vector.reset(seed=1)
        vector.step(clicks)


def call_on_each_kind_of_board():
    call_everything(ms.EXPERT, 1000)
    call_everything((10, 100, 150), 100)
    call_everything((70, 70, 600), 20)
    call_everything((20, 200, 500), 20)
    call_everything((12, 12, 25), 200, ms.Geometry(12, 12, neighbors="hex"))


try:
    threading.stack_size(32768)
except ValueError:  # this platform's least is larger
    threading.stack_size(131072)
call_on_each_kind_of_board()
with ThreadPoolExecutor(1) as small_thread:
    small_thread.submit(call_on_each_kind_of_board).result()
print("done")
"""


@pytest.mark.skipif("san" in os.environ.get("LD_PRELOAD", ""), reason="sanitizers enlarge frames")
def test_threaded_calls_on_small_stacks():
    assert run_script(CALLS) == "done\n"
