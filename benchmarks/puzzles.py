"""Graded boards, pencil puzzles and explanations.

The peers are Simon Tatham's generator (Debian: sgt-puzzles) and a SAT solver (PyPI: python-sat).
"""

import random
import resource
import shutil
import subprocess
from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

import numpy as np
from pysat.solvers import Glucose4
from timing import Race, cpu_seconds, duration, race, take_turns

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


def sat_puzzle(board: list[list[int]]) -> list[int]:
    """Hide numbers while no other layout fits, with one incremental SAT solver.

    Each cell has a variable that says it is a mine. Each number has one that says it is shown.
    """
    codes = {(row, col): code for row, line in enumerate(board) for col, code in enumerate(line)}
    mine = {cell: variable for variable, cell in enumerate(codes, 1)}
    shown = {cell: len(mine) + mine[cell] for cell in codes if codes[cell] != ms.MINE}
    with Glucose4() as solver:
        for (row, col), is_shown in shown.items():
            near = product(range(row - 1, row + 2), range(col - 1, col + 2))
            around = [mine[cell] for cell in near if cell in mine and cell != (row, col)]
            number = codes[row, col]
            not_more = combinations([-variable for variable in around], number + 1)
            not_fewer = combinations(around, len(around) - number + 1)
            for clause in [-mine[row, col]], *not_more, *not_fewer:
                solver.add_clause([*clause, -is_shown])
        some_cell_differs = [mine[cell] if cell in shown else -mine[cell] for cell in codes]
        solver.add_clause(some_cell_differs)
        kept = random.Random(1).sample(list(shown.values()), len(shown))
        for variable in kept.copy():
            others = [other for other in kept if other != variable]
            if not solver.solve(others):
                kept = others
    return kept


def sat_puzzles(boards: np.ndarray) -> object:
    return [sat_puzzle(board) for board in boards.tolist()]


def pencil_puzzles() -> Iterator[Race | str]:
    for size, count in ((10, 10, 20), 50), ((20, 20, 80), 10):
        ours = partial(ms.pencil_puzzle, *size, seed=1, count=count, total=False)
        peer = partial(sat_puzzles, ms.generate(*size, seed=1, count=count))
        work = "a {}x{} pencil puzzle, {} mines".format(*size)
        yield race(work, ours, "PySAT", peer, runs=3, per=count)
    for size in (6, 6, 8), (10, 10, 20), (20, 20, 80):
        make = partial(ms.pencil_puzzle, *size, seed=1, count=20)
        slowest = max(
            cpu_seconds(partial(make, difficulty=grade, total=total))
            for grade, total in product(range(1, 5), (True, False))
        )
        yield f"a pencil puzzle {size}, at its slowest single grade: {duration(slowest / 20)}"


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
    yield from pencil_puzzles()
