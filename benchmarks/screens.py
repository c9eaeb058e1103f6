"""`Game.apply`, whose time should follow the cells that it changes, and not the board."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from timing import cpu_seconds, duration, take_turns

import minesweeper as ms

Move = tuple[str, int, int]


def apply_each(games: list[ms.Game], moves: list[Move]) -> None:
    for game in games:
        for move in moves:
            game.apply(move)


def seconds_per_move(board: np.ndarray, moves: list[Move], games: int) -> float:
    def setup() -> tuple[list[ms.Game], list[Move]]:
        return [ms.Game.from_board(board) for _ in range(games)], moves

    timed = partial(cpu_seconds, apply_each, setup)
    return take_turns(timed, runs=5, per=games * len(moves))[0]


def one_cell(rows: int, cols: int, games: int) -> str:
    board = ms.generate(rows, cols, rows * cols // 5, seed=1)
    numbers = np.argwhere((board > 0) & (board < ms.MINE))
    chosen = np.random.default_rng(1).permutation(numbers)[:20_000].tolist()
    seconds = seconds_per_move(board, [("reveal", row, col) for row, col in chosen], games)
    return f"apply, one cell of {rows}x{cols}: {duration(seconds)}"


def cascade(side: int, board_side: int, games: int) -> str:
    """A square of side x side cells opens, in the corner of a board that is otherwise mines."""
    mines = np.ones((board_side, board_side), bool)
    mines[:side, :side] = False
    move = ("reveal", side // 2, side // 2)
    seconds = seconds_per_move(ms.count_neighbors(mines), [move], games)
    work = f"apply, a cascade of {side**2:,} cells on {board_side}x{board_side}"
    return f"{work}: {duration(seconds / side**2)} a cell"


def run() -> Iterator[str]:
    yield one_cell(16, 30, games=100)
    yield one_cell(2000, 2000, games=1)
    yield cascade(30, 40, games=20)
    yield cascade(30, 2000, games=20)
    yield cascade(100, 2000, games=5)
    yield cascade(300, 2000, games=1)
    yield cascade(1000, 2000, games=1)
