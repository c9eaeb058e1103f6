"""Boards, floods, moves and metrics."""

import random
from collections.abc import Iterator

import ms_toollib
import numpy as np
import peers
from timing import Race, cpu_seconds, fresh_process, peak_bytes, race, take_turns

import minesweeper as ms


def one_board(calls: int = 3000) -> Race:
    def ours() -> None:
        for seed in range(calls):
            ms.generate(16, 30, 99, seed=seed, start=(8, 15))

    def peer() -> None:
        for _ in range(calls):
            ms_toollib.laymine(16, 30, 99, 8, 15)

    return race("one Expert board per call", ours, "ms_toollib", peer, runs=15, per=calls)


def many_boards(count: int = 100_000) -> Race:
    return race(
        "100,000 Expert boards",
        lambda: ms.generate(*ms.EXPERT, seed=1, count=count),
        "NumPy",
        lambda: peers.numpy_many(*ms.EXPERT, count),
    )


def large_board(side: int) -> Race:
    mines = side * side * 15 // 100
    return race(
        f"a {side}x{side} board, 15% mines",
        lambda: ms.generate(side, side, mines, seed=1),
        "NumPy",
        lambda: peers.numpy_large(side, mines),
        runs=15,
    )


def counting() -> Race:
    mask = ms.place_mines(1000, 1000, 150_000, seed=1)
    return race(
        "counting 1000x1000",
        lambda: ms.count_neighbors(mask),
        "NumPy",
        lambda: peers.numpy_count(mask.view(np.uint8)),
        runs=50,
    )


def flood_seconds(board: np.ndarray, cell: tuple[int, int]) -> float:
    return cpu_seconds(lambda game: game.reveal(*cell), lambda: [ms.Game.from_board(board)])


def flood() -> Race:
    cell = (1000, 1000)
    board = ms.generate(2000, 2000, 40_000, seed=1, start=cell, first_click="opening")
    assert ms.Game.from_board(board).reveal(*cell) == peers.scipy_flood(board, cell).sum() > 3e6
    ours, peer = take_turns(
        lambda: flood_seconds(board, cell),
        lambda: cpu_seconds(lambda: peers.scipy_flood(board, cell)),
    )
    return Race("a reveal that floods 2000x2000", ours, "SciPy", peer)


def useful_clicks(board: np.ndarray) -> list[tuple[int, int]]:
    """The safe cells in a shuffled order, less those that an earlier one has opened."""
    order, trial = (
        list(map(tuple, np.argwhere(board != ms.MINE).tolist())),
        ms.Game.from_board(board),
    )
    random.Random(0).shuffle(order)
    return [cell for cell in order if trial.reveal(*cell)]


def moves(games: int = 40) -> Race:
    """ms_toollib needs a press and a release."""
    boards = ms.generate(*ms.EXPERT, seed=1, count=games)
    orders = list(map(useful_clicks, boards))

    def play_ours(*fresh: ms.Game) -> None:
        for game, order in zip(fresh, orders, strict=True):
            for row, col in order:
                game.reveal(row, col)

    def play_peer(*fresh: ms_toollib.MinesweeperBoard) -> None:
        for game, order in zip(fresh, orders, strict=True):
            for cell in order:
                game.step("lc", cell)
                game.step("lr", cell)

    lists = list(map(peers.as_lists, boards))
    ours, peer = take_turns(
        lambda: cpu_seconds(play_ours, lambda: list(map(ms.Game.from_board, boards))),
        lambda: cpu_seconds(play_peer, lambda: list(map(ms_toollib.MinesweeperBoard, lists))),
        runs=25,
        per=sum(map(len, orders)),
    )
    return Race("one move from Python", ours, "ms_toollib", peer)


def metrics(count: int = 2000) -> Race:
    boards = list(ms.generate(*ms.EXPERT, seed=1, count=count))
    lists = list(map(peers.as_lists, boards))
    return race(
        "3BV, openings and islands, Expert",
        lambda: list(map(ms.metrics, boards)),
        "ms_toollib",
        lambda: list(map(ms_toollib.cal_bbbv, lists)),
        per=count,
    )


def zini(count: int = 500) -> Race:
    boards = ms.generate(*ms.EXPERT, seed=1, count=count)
    lists = list(map(peers.as_lists, boards))
    return race(
        "ZiNi, Expert",
        lambda: ms.zini(boards),
        "ms_toollib",
        lambda: list(map(ms_toollib.cal_zini, lists)),
        per=count,
    )


def zini_seconds(rows: int, cols: int, percent: int) -> float:
    board = ms.generate(rows, cols, rows * cols * percent // 100, seed=1)
    return min(cpu_seconds(lambda: ms.zini(board)) for _ in range(3))


def zini_growth() -> Iterator[str]:
    for name, small, large in [
        ("a square", (316, 316), (1000, 1000)),
        ("1xN", (1, 10**5), (1, 10**6)),
        ("Nx1", (10**5, 1), (10**6, 1)),
    ]:
        for percent in (2, 20, 50):
            seconds = zini_seconds(*large, percent)
            ratio = seconds / zini_seconds(*small, percent)
            yield (
                f"ZiNi of {name}, {percent}% mines: a million cells take {seconds * 1e3:.0f} ms, "
                f"{ratio:.1f} times as long as 100,000"
            )


def maze(cells: int) -> np.ndarray:
    """One corridor that winds along the rows of a square."""
    walls = np.zeros((round(cells**0.5),) * 2, bool)
    walls[3::8, :-3] = walls[7::8, 3:] = True
    return walls


def growth(small: np.ndarray, large: np.ndarray) -> float:
    times = take_turns(lambda: flood_seconds(small, (0, 0)), lambda: flood_seconds(large, (0, 0)))
    return times[1] / times[0]


def run() -> Iterator[Race | str]:
    yield from (one_board(), many_boards(), large_board(1000), large_board(4096))
    yield from (counting(), flood(), moves(), metrics(), zini())
    yield from zini_growth()
    for name, make in {
        "an open square": lambda cells: np.zeros_like(maze(cells)),
        "a maze along the rows": maze,
        "a maze along the columns": lambda cells: maze(cells).T,
        "1xN": lambda cells: np.zeros((1, cells), bool),
        "Nx1": lambda cells: np.zeros((cells, 1), bool),
    }.items():
        ratio = growth(make(10**6), make(10**7))
        yield f"flooding {name}: 10 million cells take {ratio:.1f} times as long as 1 million"
    peak = peak_bytes(
        "game = ms.Game(4096, 4096, 167772, seed=1, first_click='opening')\n"
        "assert game.reveal(2048, 2048) > 16e6 and game.undo()"
    )
    yield f"a 4096x4096 game, flooded and undone, peaks at {peak / 4096**2:.2f} bytes a cell"
    timed = "import numpy, time; t = time.perf_counter(); import minesweeper; "
    seconds = min(fresh_process(timed + "print(time.perf_counter() - t)") for _ in range(9))
    yield f"importing minesweeper after NumPy takes {seconds * 1e3:.1f} ms"
