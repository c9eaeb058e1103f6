"""Stacks, environments and Numba, beside the best Python loop or NumPy code for the same job."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import gymnasium
import numba
import numpy as np
from batch import GAMES, random_actions
from engine import useful_clicks
from solver import stuck_views
from timing import Race, cpu_seconds, race, take_turns

import minesweeper as ms
import minesweeper.envs


def stack_of_views(count: int = 2000) -> Race:
    views = np.array(list(stuck_views(count)))
    out = np.empty(views.shape, np.float32)

    def loop() -> None:
        for view, risks in zip(views, out, strict=True):
            ms.probabilities(view, 99, out=risks)

    return race(
        "probabilities of a stack",
        lambda: ms.probabilities(views, 99, out=out),
        "a loop",
        loop,
        per=count,
    )


def environment(planes: bool, steps: int = 64) -> Race:
    extra = {"action_mask": True, "observation": "one_hot" if planes else "codes"}
    ours, plain = (
        gymnasium.make_vec("minesweeper/Expert-v0", GAMES, copy=False, **options)
        for options in (extra, {})
    )
    codes, out = np.arange(11, dtype=np.uint8)[:, None, None], np.empty((GAMES, 11, 16, 30), "f4")
    actions = random_actions(GAMES, steps)

    def by_numpy() -> None:
        for action in actions:
            views = plain.step(action)[0]
            np.equal(views, ms.HIDDEN)
            if planes:
                np.equal(views[:, None], codes, out=out, casting="unsafe")

    for envs in ours, plain:
        envs.reset(seed=1)
    work = f"an environment step with masks{' and planes' * planes}"
    return race(work, lambda: [ours.step(a) for a in actions], "NumPy", by_numpy, per=actions.size)


def records(games: int = 200) -> Race:
    return race(
        "an Expert game with its records",
        lambda: ms.simulate(*ms.EXPERT, games=games, seed=1, outcomes=True),
        "simulate alone",
        lambda: ms.simulate(*ms.EXPERT, games=games, seed=1),
        per=games,
    )


@numba.njit
def play_jitted(boards: np.ndarray, views: np.ndarray, clicks: np.ndarray) -> None:
    for number, row, col in clicks:
        ms.reveal(boards[number], views[number], row, col)


def jitted_moves() -> Race:
    boards = ms.generate(*ms.EXPERT, seed=1, count=100)
    clicks = [(i, *cell) for i, board in enumerate(boards) for cell in useful_clicks(board)]

    def play(*games: ms.Game) -> None:
        for number, row, col in clicks:
            games[number].reveal(row, col)

    ours, peer = take_turns(
        lambda: cpu_seconds(
            play_jitted, lambda: (boards, np.full_like(boards, 10), np.array(clicks))
        ),
        lambda: cpu_seconds(play, lambda: list(map(ms.Game.from_board, boards))),
        runs=25,
        per=len(clicks),
    )
    return Race("one move in Numba", ours, "a Python move", peer)


def run() -> Iterator[Race | str]:
    yield from (stack_of_views(), environment(False), environment(True), jitted_moves())
    yield records()
    example = Path(__file__).parent.parent / "examples/label_positions.py"
    for threads in "12":
        done = subprocess.run(
            [sys.executable, example, "--threads", threads],
            capture_output=True,
            text=True,
            check=True,
        )
        yield f"labelling with threads={threads}: {done.stdout.strip()}"
