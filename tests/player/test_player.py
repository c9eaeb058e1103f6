import dataclasses
import os
import pickle
import threading
import time
from concurrent.futures import (
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from multiprocessing import get_context

import brute_force
import numpy as np
import pytest
from helpers import cells, linux_memory, mask, peak_memory

import minesweeper as ms


def play_by_hints(game, start):
    game.reveal(*start)
    while game.status == ms.Status.PLAYING:
        game.reveal(*ms.hint(game.view, game.mines)[:2])
    return game.status == ms.Status.WON


def test_endgames_are_played_perfectly():
    checked = safest_is_wrong = 0
    for seed in range(400):
        game = ms.Game(3, 4, 3 + seed % 3, seed=seed)
        game.reveal(seed % 3, seed % 4)
        while game.status == ms.Status.PLAYING and checked < 80:
            hint = ms.hint(game.view, game.mines)
            if hint.risk and len(boards := brute_force.fitting_boards(game.view, game.mines)) < 45:
                wins = brute_force.wins_by_first_move(boards)
                assert wins[hint[:2]] == wins.max()
                risks = np.where(game.view == ms.HIDDEN, ms.probabilities(game.view, game.mines), 1)
                safest_is_wrong += wins.flat[risks.argmin()] < wins.max()
                checked += 1
            game.reveal(*hint[:2])
    assert checked == 80
    assert safest_is_wrong > 2


@pytest.mark.parametrize("view", ["????/?2??/????", "????/2???/????"])
def test_deeper_endgames_are_too(view):
    """Here the search meets the same layouts again, under other bounds."""
    wins = brute_force.wins_by_first_move(brute_force.fitting_boards(cells(view), 4))
    assert wins[ms.hint(cells(view), 4)[:2]] == wins.max()


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize(
    ("corner", "mines", "at_once"),
    [
        ("??*/33*/***", "*", True),
        ("??*/??*/***", "*", False),
        ("*00**/0??0*/0??0*/*00**/*****", "..../.*../..*.", True),
        ("?0?*/0*0*/?0?*/****", "*../.../..*", True),
    ],
    ids=["a pair", "no clue", "a square", "a chain"],
)
def test_an_unavoidable_fifty_fifty_is_taken_at_once(corner, mines, at_once, turned):
    """The numbers in `corner` only mark open cells; they follow from its mines and `mines`."""
    view, mined = np.full((16, 30), ms.HIDDEN, np.uint8), np.zeros((16, 30), bool)
    for whole, part in ((view, cells(corner)), (mined, mask(mines))):
        whole[: part.shape[0], : part.shape[1]] = part
    view = np.where(view < ms.MINE, ms.count_neighbors(mined | (view == ms.MINE)), view)
    assert (ms.hint(view.T if turned else view, 99).risk == pytest.approx(0.5)) == at_once


@pytest.mark.parametrize("size", [ms.EXPERT, (3, 3, 2), (1, 5, 1)])
def test_the_first_guess_is_the_first_corner(size):
    risk = pytest.approx(size[2] / size[0] / size[1])
    assert ms.hint(np.full(size[:2], ms.HIDDEN), size[2]) == (0, 0, risk)


@pytest.mark.parametrize(
    ("size", "first_click", "start", "given"),
    [
        (ms.EXPERT, "safe", (0, 0), False),
        ((9, 9, 12), "safe", (0, 0), False),
        ((9, 9, 18), "any", (4, 7), True),
        ((16, 30, 99), "opening", (3, 3), False),
        (ms.INTERMEDIATE, "opening", (2, 2), False),
        ((6, 20, 24), "opening", (2, 3), False),
        ((3, 20, 9), "opening", (0, 0), False),
    ],
)
def test_simulate_is_hint_on_real_games(size, first_click, start, given):
    options = {"seed": 1, "first_click": first_click}
    by_hints = [play_by_hints(ms.Game(*size, index=i, **options), start) for i in range(150)]
    options["start"] = start if given else None
    result = ms.simulate(*size, games=150, outcomes=True, **options)
    assert (result.won.tolist(), result.wins) == (by_hints, sum(by_hints))
    assert result == ms.simulate(*size, games=150, **options)


def by_hint(views):
    assert not views.flags.writeable
    row, col, _ = ms.hint(views, 10)
    return row * 9 + col


@pytest.mark.parametrize(
    "options", [{}, {"start": (8, 1), "first_click": "any"}, {"no_guess": True}]
)
def test_a_policy_meets_the_players_boards(options):
    options = {"games": 300, "seed": 4, "index": 2**64 - 100, "outcomes": True} | options
    expected = ms.simulate(**options)
    assert (expected.wins == 300) == ("no_guess" in options)
    with ThreadPoolExecutor(2) as pool:
        for extra in {"policy": by_hint}, {"executor": pool}, {"policy": by_hint, "executor": pool}:
            assert np.array_equal(ms.simulate(**options, **extra).won, expected.won)
    assert ms.simulate(games=300, seed=4, policy=by_hint).won is None
    assert dataclasses.replace(expected).won is expected.won
    assert np.array_equal(pickle.loads(pickle.dumps(expected)).won, expected.won)


def test_a_click_that_opens_nothing_loses():
    result = ms.simulate(1, 9, 1, games=900, seed=1, policy=lambda views: [0] * len(views))
    at_once = ms.generate(1, 9, 1, seed=1, start=(0, 0), count=900)[:, 0, -1] == ms.MINE
    assert result.wins == at_once.sum() > 0


@pytest.mark.parametrize(
    ("level", "games", "least", "most"),
    [(ms.BEGINNER, 8000, 0.905, 0.93), (ms.EXPERT, 2500, 0.38, 0.445)],
)
def test_win_rates(level, games, least, most):
    assert least < ms.simulate(*level, games=games, seed=1, threads=None).win_rate < most


def test_a_guess_buys_progress_with_a_little_risk():
    """Where the hint is not the safest cell, it must lead on to a safe cell more often."""

    def progress(view, cell, boards):
        numbers, counts = np.unique(boards[:, *cell], return_counts=True)
        total = 0
        for number, count in zip(numbers[numbers < ms.MINE], counts, strict=False):
            after = view.copy()
            after[cell] = number
            total += count * (ms.probabilities(after, 99)[after == ms.HIDDEN] == 0).any()
        return total / len(boards)

    gains, guesses = [], 0
    for index in range(150):
        game = ms.Game(*ms.EXPERT, seed=2, index=index)
        game.reveal(0, 0)
        while game.status == ms.Status.PLAYING and game.safe_left > 300:
            hint, view = ms.hint(game.view, 99), game.view
            risks = np.where(view == ms.HIDDEN, ms.probabilities(view, 99), 1)
            guesses += hint.risk > 0
            if risks.min() + 1e-9 < hint.risk < risks.min() + 0.1:
                boards, safest = ms.sample_boards(view, 99, count=300, seed=1), risks.argmin()
                gains.append(
                    progress(view, hint[:2], boards) - progress(view, divmod(safest, 30), boards)
                )
            game.reveal(*hint[:2])
    assert len(gains) > guesses / 20
    assert np.mean(gains) > 0.1


@linux_memory
@pytest.mark.parametrize("shape", [(1, 2**24), (2**24, 1)])
def test_a_hint_on_the_thinnest_board_stays_within_the_memory_limit(shape):
    script = f"""
view = np.full({shape}, ms.HIDDEN, np.uint8)
view.flat[9] = 1
assert ms.hint(view, 5000).risk > 0
"""
    assert peak_memory(script) - peak_memory("") < 465e6  # Python and NumPy take the other 35 MB


def test_pure_luck_is_won_no_more_than_luck_allows():
    """More would mean that the player sees the board."""
    low, high = ms.simulate(2, 2, 1, games=20_000, seed=1).interval
    assert low < 1 / 3 < high  # the 1 in the corner tells nothing, and nor does the next cell
    low, high = ms.simulate(1, 2, 1, games=20_000, seed=1, first_click="any").interval
    assert low < 1 / 2 < high


def test_the_result():
    result = ms.Simulation(games=100, wins=40, seed=1)
    assert result.win_rate == 0.4
    assert result.interval == pytest.approx((0.309401, 0.497997), abs=1e-6)  # Wilson, from SciPy
    assert ms.Simulation(10, 0, 1).interval == (0, pytest.approx(0.277533, abs=1e-6))
    assert ms.Simulation(10, 10, 1).interval[1] == 1
    assert pickle.loads(pickle.dumps(result)) == result
    with pytest.raises(dataclasses.FrozenInstanceError):
        result.wins = 100
    drawn = ms.simulate(games=50)
    assert drawn == ms.simulate(games=50, seed=drawn.seed)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"games": 0}, ValueError),
        ({"games": 1.5}, TypeError),
        ({"executor": 4}, TypeError),
        ({"start": (9, 0)}, IndexError),
        ({"outcomes": "yes"}, TypeError),
        ({"policy": 4}, TypeError),
        ({"policy": lambda views: 0}, ValueError),
        ({"policy": lambda views: np.zeros(len(views))}, TypeError),
        ({"policy": lambda views: [81] * len(views)}, IndexError),
    ],
)
def test_bad_arguments(options, error):
    with pytest.raises(error, match=next(iter(options))):
        ms.simulate(**{"games": 5} | options)


def test_any_split_gives_the_same_result():
    options = {"games": 1001, "seed": 3, "index": 2**64 - 500}
    expected = ms.simulate(*ms.INTERMEDIATE, **options)
    for threads in (2, 5, None):
        assert ms.simulate(*ms.INTERMEDIATE, threads=threads, **options) == expected
    for pool in (ThreadPoolExecutor(3), ProcessPoolExecutor(2, get_context("spawn"))):
        with pool:
            assert ms.simulate(*ms.INTERMEDIATE, executor=pool, **options) == expected


def test_chunks_in_flight_are_bounded_and_cancelled_after_a_failure():
    class Stalling(Executor):
        def submit(self, chunk):
            futures.append(Future())
            if len(futures) == 1:
                threading.Timer(0.3, futures[0].set_exception, [OSError("worker lost")]).start()
            return futures[-1]

    futures = []
    with pytest.raises(OSError, match="worker lost"):
        ms.simulate(games=10**12, executor=Stalling())
    assert len(futures) == 256
    assert all(future.cancelled() for future in futures[1:])


@pytest.mark.parametrize("games", [10**5, 10**12])
def test_a_shutdown_that_cancels_the_chunks_ends_the_call(games):
    pool = ThreadPoolExecutor(1)
    threading.Timer(0.2, pool.shutdown, kwargs={"cancel_futures": True}).start()
    with pytest.raises(CancelledError):
        ms.simulate(*ms.EXPERT, games=games, executor=pool)


@pytest.mark.filterwarnings("ignore")  # Dask's own
def test_a_dask_cluster_that_loses_a_worker():
    distributed = pytest.importorskip("distributed")
    options = {"games": 6000, "seed": 5}
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
        ThreadPoolExecutor(1) as background,
    ):
        victim, pid = next(iter(client.run(os.getpid).items()))
        run = background.submit(ms.simulate, *ms.EXPERT, executor=client.get_executor(), **options)
        while not (run.done() or client.has_what().get(victim) or client.processing().get(victim)):
            time.sleep(0.01)
        time.sleep(0.15)
        assert not run.done()
        os.kill(pid, 9)
        assert run.result(timeout=600) == ms.simulate(*ms.EXPERT, threads=None, **options)
        assert pid not in client.run(os.getpid).values()
        assert ms.simulate(games=99, seed=1, executor=client) == ms.simulate(games=99, seed=1)
