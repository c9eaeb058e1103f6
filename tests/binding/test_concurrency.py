"""Threads, forks and Ctrl-C."""

import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from helpers import lattice, posix_only, run_python, run_script, snapshot

import minesweeper as ms

TORUS = ms.Geometry(40, 40, wrap=True)


def hidden_views(count):
    return np.full((count, 5, 5), ms.HIDDEN, np.uint8)


def together(work, threads=6):
    barrier = threading.Barrier(threads)

    def start(number):
        barrier.wait()
        return work(np.random.default_rng(number))

    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(start, range(threads)))


@pytest.mark.parametrize("size", [ms.EXPERT, (300, 300, 3000)])
def test_many_threads_on_one_game(size):
    game = ms.Game(*size, seed=1)

    def work(rng):
        for kind, row, col in rng.integers(0, [40, *size[:2]], (1500, 3)).tolist():
            if kind < 24:
                (game.reveal, game.flag, game.chord)[kind % 3](row, col)
            elif kind < 36:
                game.undo()
            else:
                (game.reset, game.copy, lambda: game.changed, lambda: game.moves)[kind - 36]()

    together(work)
    replay = ms.Game(*size, seed=1, index=game.index)
    for kind, row, col in game.moves:
        getattr(replay, kind)(row, col)
    assert snapshot(replay) == snapshot(game)


def test_many_threads_on_one_batch():
    batch = ms.Batch(20_000, seed=1, threads=2)

    def work(rng):
        resets = np.zeros(len(batch), int)
        for _ in range(10):
            mask = batch.step(rng.integers(0, 81, len(batch)))[1] != 0
            batch.reset(mask)
            resets += mask
        return resets

    resets = sum(together(work))
    assert np.array_equal(batch.indices, np.arange(len(batch)) + resets * len(batch))
    assert ((batch.views == batch.boards) | (batch.views == ms.HIDDEN)).all()
    assert np.array_equal(batch.status == ms.Status.LOST, (batch.views == ms.MINE).any(axis=(1, 2)))


COUNT_THREADS = """
import os, numpy as np, minesweeper as ms
def threads():
    return len(os.listdir("/proc/self/task"))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")


@linux_only
def test_only_large_calls_start_threads_and_they_are_kept():
    script = """
before = threads()
ms.generate(*ms.EXPERT, count=10, threads=8)
ms.Batch(16, *ms.EXPERT, threads=8).step(np.zeros(16, int))
print(threads() - before)
for _ in range(20):
    ms.Batch(1024, *ms.EXPERT, threads=2).step(np.zeros(1024, int))
print(threads() - before)
"""
    assert run_script(COUNT_THREADS + script).split() == ["0", "1"]


@linux_only
def test_threads_work_in_a_forked_child_and_at_exit():
    script = """
import atexit, signal, zlib
batch = ms.Batch(50_000, seed=1, threads=2)
def work():
    before = threads()
    batch.reset(seed=1)
    batch.step(np.zeros(len(batch), int))
    print(zlib.crc32(batch.views), threads() - before, flush=True)
work()
if os.fork() == 0:
    signal.alarm(120)
    work()
    os._exit(0)
assert os.wait()[1] == 0
atexit.register(work)
"""
    parent, child, leaving = map(str.split, run_script(COUNT_THREADS + script).splitlines())
    assert parent[0] == child[0] == leaving[0]
    assert (parent[1], child[1]) == ("1", "1")


def test_exit_does_not_wait_for_a_daemon_thread():
    script = """
import threading, time, minesweeper as ms
threading.Thread(target=lambda: ms.simulate(games=10**12, threads=2), daemon=True).start()
time.sleep(0.2)
print("leaving")
"""
    assert run_script(script) == "leaving\n"


@posix_only
def test_interrupts_at_random_moments_are_all_raised():
    done = run_python(Path(__file__).with_name("interrupts.py"), 400)
    assert (done.returncode, done.stdout) == (0, "400 interrupts, each raised\n"), done.stderr


@posix_only
def test_a_child_forked_in_the_middle_of_a_call_gets_an_error_and_not_a_hang():
    script = """
import os, signal, threading, time, minesweeper as ms
game = ms.Game(20_000_000, 1, 0)
threading.Thread(target=game.reveal, args=(0, 0)).start()
time.sleep(0.05)
if os.fork() == 0:
    signal.alarm(120)
    try:
        game.status
    except RuntimeError as error:
        print(error, flush=True)
    os._exit(0)
os.wait()
"""
    assert "forked" in run_script(script)


@posix_only
@pytest.mark.parametrize("size", [(20_000_000, 1, 0), (12_000, 12_000, 60_000_000)])
def test_ctrl_c_leaves_a_game_as_it_was(alarm, size):
    game = ms.Game(*size, seed=1)
    game.flag(5, 0)
    game.undo()
    alarm()
    with pytest.raises(KeyboardInterrupt):
        game.reveal(0, 0)
    assert (game.moves, game.board, game.changed.tolist()) == ([], None, [[5, 0]])
    assert game.view.min() == ms.HIDDEN
    assert game.reveal(0, 0) == np.count_nonzero(game.view != ms.HIDDEN) > 0


@posix_only
def test_ctrl_c_takes_back_a_flood_on_a_geometry(alarm):
    ring = ms.Geometry(1, 4_000_000, wrap=True)
    game = ms.Game.from_board(np.zeros((1, 4_000_000), bool), geometry=ring)
    alarm()
    with pytest.raises(KeyboardInterrupt):
        game.reveal(0, 0)
    assert (game.view.min(), game.moves, game.safe_left) == (ms.HIDDEN, [], 4_000_000)


@posix_only
def test_a_signal_handler_cannot_enter_a_busy_game(alarm):
    game = ms.Game(20_000_000, 1, 0)
    alarm(lambda *_: game.undo())
    with pytest.raises(RuntimeError, match="signal handler"):
        game.reveal(0, 0)


@posix_only
@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_generate_and_a_batch(alarm, threads):
    out = np.full((200_000, 40, 40), ms.HIDDEN, np.uint8)
    alarm()
    with pytest.raises(KeyboardInterrupt):
        ms.generate(40, 40, 800, count=len(out), out=out, threads=threads)
    assert out[-1].min() == ms.HIDDEN
    batch = ms.Batch(150_000, 40, 40, 800, threads=threads)
    actions = np.zeros(len(batch), int)
    alarm()
    with pytest.raises(KeyboardInterrupt):
        batch.step(actions)
    assert batch.boards.min() == batch.views.min() == ms.HIDDEN


@posix_only
def test_ctrl_c_waits_until_a_reset_is_whole():
    batch = ms.Batch(1_000_000, seed=1, threads=2)
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        all(batch.reset() is None for _ in range(10**6))
    signal.signal(signal.SIGALRM, previous)
    assert (np.diff(batch.indices) == 1).all()


@posix_only
def test_ctrl_c_stops_counting(alarm):
    masks = np.zeros((40_000_000, 1, 2), bool)
    out = np.ones(masks.shape, np.uint8)
    alarm()
    with pytest.raises(KeyboardInterrupt):
        ms.count_neighbors(masks, out=out)
    assert out[-1].all()


@posix_only
@pytest.mark.parametrize(
    "call",
    [
        lambda: ms.probabilities(lattice(61, 61, 1200), 1200),
        lambda: ms.hint(np.pad([[1]], (0, 3000), constant_values=ms.HIDDEN), 10**6),
        lambda: ms.probabilities(hidden_views(1_500_000), 5, threads=2),
        lambda: ms.hint(
            np.pad(
                np.ones((9000, 1, 1), int), [(0, 0), (0, 15), (0, 15)], constant_values=ms.HIDDEN
            ),
            40,
        ),
        lambda: ms.sample_boards(hidden_views(1_500_000), 5, threads=2),
        lambda: ms.one_hot(hidden_views(2_000_000), dtype=bool),
        lambda: ms.metrics(hidden_views(3_000_000) * 0),
        lambda: ms.is_solvable(hidden_views(2_000_000) * 0, (0, 0), threads=2),
        lambda: ms.reveal(
            hidden_views(3_000_000) * 0, hidden_views(3_000_000), *np.zeros((2, 3_000_000), int)
        ),
        lambda: ms.Batch(3_000_000, 5, 5, 1).load(np.zeros((5, 5), bool)),
        lambda: ms.sample_boards(np.full((4, 4), ms.HIDDEN), 5, count=10**7),
        lambda: ms.is_solvable(np.zeros((3000, 3000), bool), (0, 0)),
        lambda: ms.generate(16, 30, 200, start=(8, 8), no_guess=True),
        lambda: ms.Game(16, 30, 200, no_guess=True).reveal(8, 8),
        lambda: ms.Batch(4, 16, 30, 200, no_guess=True, threads=2).step([99] * 4),
        lambda: ms.metrics(np.broadcast_to(np.uint8(0), (30_000_000, 1))),
        lambda: ms.place_mines(15_000, 15_000, 10**8),
        lambda: ms.simulate(games=10**12, threads=2),
        lambda: ms.simulate(1, 1, 0, games=10**15),
        lambda: ms.simulate(40, 40, 300, games=10**12, start=(0, 0), geometry=TORUS),
        lambda: ms.grade(hidden_views(2_000_000) * 0, (0, 0), threads=2),
        lambda: ms.grade(np.zeros((3000, 3000), bool), (0, 0)),
        lambda: ms.explain(lattice(61, 61, 1200), 1200),
        lambda: ms.generate(2000, 2000, 10**6, start=(8, 8), difficulty="hard"),
        lambda: ms.Game(16, 30, 1, difficulty="extreme").reveal(8, 8),
        lambda: ms.Batch(4, 16, 30, 1, difficulty=4, threads=2).step([99] * 4, where=[True] * 4),
        lambda: ms.sample_boards(hidden_views(1)[0], 5, count=10**7, safe=np.eye(5, dtype=bool)),
        lambda: ms.metrics(hidden_views(3_000_000) * 0, view=hidden_views(3_000_000)),
        lambda: ms.Geometry(4096, 4096),
        lambda: ms.generate(40, 40, 800, count=50_000, geometry=TORUS),
        lambda: ms.generate(40, 40, 700, start=(0, 0), no_guess=True, geometry=TORUS),
        lambda: ms.count_neighbors(np.zeros((250_000, 40, 40), bool), geometry=TORUS),
        lambda: ms.metrics(np.zeros((20_000, 40, 40), np.uint8), geometry=TORUS),
        lambda: ms.Batch(20_000, 40, 40, 700, no_guess=True, geometry=TORUS).step([0] * 20_000),
    ],
)
def test_ctrl_c_stops_every_other_long_call(alarm, call):
    alarm()
    with pytest.raises(KeyboardInterrupt):
        call()


@posix_only
def test_ctrl_c_stops_the_step_of_an_environment(alarm):
    pytest.importorskip("gymnasium")
    from minesweeper.envs import MinesweeperVectorEnv

    env = MinesweeperVectorEnv(4, 16, 30, 200, no_guess=True)
    env.reset(seed=1)
    alarm()
    with pytest.raises(KeyboardInterrupt):
        env.step(np.full(4, 99))
