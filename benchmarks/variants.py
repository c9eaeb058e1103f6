"""Wrapped and hexagonal Expert boards beside the classic one, and how time grows on a geometry."""

import itertools
import time
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from batch import GAMES, random_actions
from timing import cpu_seconds, peak_bytes, take_turns

import minesweeper as ms

Timer = Callable[[], float]


def boards(geometry: ms.Geometry | None) -> Timer:
    out = np.empty((5000, 16, 30), np.uint8)
    return partial(
        cpu_seconds,
        lambda: ms.generate(*ms.EXPERT, seed=1, count=len(out), out=out, geometry=geometry),
    )


def moves(geometry: ms.Geometry | None) -> Timer:
    dealt, clicks = ms.generate(*ms.EXPERT, seed=1, count=40, geometry=geometry), []
    for number, board in enumerate(dealt):
        game, safe = ms.Game.from_board(board, geometry=geometry), np.argwhere(board != ms.MINE)
        clicks += [
            (number, *c)
            for c in np.random.default_rng(0).permutation(safe).tolist()
            if game.reveal(*c)
        ]

    def play(*games: ms.Game) -> None:
        for number, row, col in clicks:
            games[number].reveal(row, col)

    return lambda: (
        cpu_seconds(play, lambda: [ms.Game.from_board(b, geometry=geometry) for b in dealt])
        / len(clicks)
    )


def steps(geometry: ms.Geometry | None) -> Timer:
    batch, actions = ms.Batch(GAMES, *ms.EXPERT, seed=1, geometry=geometry), random_actions(GAMES)
    return partial(cpu_seconds, lambda: [batch.reset(batch.step(a)[1] != 0) for a in actions])


def probabilities(geometry: ms.Geometry | None) -> Timer:
    views, game = [], ms.Game(*ms.EXPERT, seed=1, first_click="opening", geometry=geometry)
    while len(views) < 8000:
        game.reveal(*ms.hint(game.view, 99, geometry=geometry)[:2])
        views.append(game.view.copy()) if game.status == ms.Status.PLAYING else game.reset()
    return partial(
        cpu_seconds, partial(ms.probabilities, np.array(views[::8]), 99, geometry=geometry)
    )


JOBS = boards, moves, steps, probabilities


def whole_job(side: int) -> float:
    start = time.process_time()
    game = ms.Game(
        mines=side * side // 100,
        seed=1,
        first_click="opening",
        geometry=ms.Geometry(side, side, wrap=True),
    )
    assert game.reveal(0, 0) > side * side / 2
    return (time.process_time() - start) / side**2


def run() -> Iterator[str]:
    shapes = {"wrapped": {"wrap": True}, "hexagonal": {"neighbors": "hex"}}
    for (name, shape), job in itertools.product(shapes.items(), JOBS):
        variant, classic = take_turns(job(ms.Geometry(16, 30, **shape)), job(None), runs=15)
        yield f"{name} Expert, {job.__name__}: {variant / classic:.1f} times the classic time"
    for side in 1024, 4096:
        yield f"{side}x{side}, wrapped, built to flooded: {whole_job(side) * 1e9:.0f} ns a cell"
    yield f"a geometry takes {peak_bytes('ms.Geometry(2048, 2048)') / 2048**2:.0f} bytes a cell"
