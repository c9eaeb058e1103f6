"""Graded boards beside Simon Tatham's generator (Debian: sgt-puzzles), and explanations."""

import resource
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial

from timing import Race, cpu_seconds, duration, take_turns

import minesweeper as ms

ANY = (ms.Difficulty.EASY, ms.Difficulty.EXTREME)
DENSE = {(9, 9, 35): 300, (16, 16, 99): 100, (16, 30, 170): 80, (100, 100, 2500): 8}


def deal(size: tuple[int, int, int], count: int, difficulty: object = ANY) -> object:
    centre = (size[0] // 2, size[1] // 2)
    return ms.generate(*size, seed=1, start=centre, count=count, difficulty=difficulty)


def tatham(size: tuple[int, int, int], count: int) -> float:
    program = shutil.which("sgt-mines") or "/usr/games/sgt-mines"
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    command = [program, "--generate", str(count), "{1}x{0}n{2}".format(*size)]
    subprocess.run(command, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def explaining() -> float:
    views, game = [], ms.Game(*ms.EXPERT, seed=1, first_click="opening")
    while len(views) < 8000:
        game.reveal(*ms.hint(game.view, 99)[:2])
        views.append(game.view.copy()) if game.status == ms.Status.PLAYING else game.reset()
    return cpu_seconds(lambda: [ms.explain(view, 99) for view in views]) / len(views)


def run() -> Iterator[Race | str]:
    for size, count in DENSE.items():
        ours = partial(cpu_seconds, partial(deal, size, count))
        times = take_turns(ours, partial(tatham, size, count), runs=3, per=count)
        yield Race("a graded {}x{} board, {} mines".format(*size), times[0], "Tatham", times[1])
    sides = [
        partial(cpu_seconds, partial(deal, level, 200, grade))
        for level in (ms.BEGINNER, ms.INTERMEDIATE, ms.EXPERT)
        for grade in range(1, 5)
    ]
    *ours, peer = take_turns(*sides, partial(tatham, ms.EXPERT, 200), runs=3, per=200)
    yield Race("the slowest single grade and level", max(ours), "Tatham's Expert", peer)
    sides = [partial(cpu_seconds, partial(deal, (n, n, n * n // 5), 3)) for n in (1000, 316)]
    large, tenth = take_turns(*sides, runs=5, per=3)
    yield f"graded 1000x1000, 20% mines: {duration(large)}, {large / tenth:.1f} times 316x316"
    for size in (9, 9, 35), (16, 16, 99), (16, 30, 170), (50, 50, 625):
        yield f"graded {size}: mean 3BV {ms.metrics(deal(size, 2000)).bbbv.mean():.1f}"
    yield f"explaining a position of Expert play: {duration(explaining())}"
