import signal

import numpy as np
import pytest
import reference
from helpers import KINDS_OF_GEOMETRY, cells, cells_where, geometries, mask, posix_only

import minesweeper as ms


def plain_zini(board, links=None):
    """Works out every saving afresh before each move."""
    safe = cells_where((board != ms.MINE) & (board != ms.VOID))
    order = sorted(safe, key=lambda cell: cell[::-1])
    around = links or {cell: reference.neighbors(*board.shape, *cell) for cell in safe}
    zeros = cells_where(board == 0)
    mines = {cell: {other for other in around[cell] if board[other] == ms.MINE} for cell in safe}
    numbers = [cell for cell in order if board[cell] != ms.SAFE]

    def cascade(cell):
        opened, waiting = set(), [cell]
        while waiting:
            cell = waiting.pop()
            if cell in zeros and cell not in opened:
                waiting += around[cell]
            opened.add(cell)
        return opened

    unit = {cell: cell for cell in safe if zeros.isdisjoint([cell, *around[cell]])}
    for zero in zeros:
        if zero not in unit:
            unit |= dict.fromkeys(cascade(zero) & zeros, zero)
    hidden, flags, clicks = set(safe), set(), 0

    def cost(cell):
        return (cell in hidden) + len(mines[cell] - flags) + 1

    def saving(cell):
        cleared = hidden.intersection([cell, *around[cell]])
        return len({unit[other] for other in cleared if other in unit}) - cost(cell)

    while hidden:
        best = max(numbers, key=saving, default=None)
        if best and saving(best) >= 0:
            clicks += cost(best)
            flags |= mines[best]
            for cell in {best, *around[best]} - flags:
                hidden -= cascade(cell)
        else:
            clicks += 1
            hidden -= cascade(next(cell for cell in order if cell in hidden and cell in unit))
    return clicks


@pytest.mark.parametrize(
    ("text", "clicks"), [("*", 0), (".", 1), (".*.", 2), (".../.*./...", 5), ("..../..../...*", 1)]
)
def test_by_hand(text, clicks):
    found = ms.zini(mask(text))
    assert (type(found), found) == (int, clicks)


@pytest.mark.parametrize("size", [(1, 70), (70, 1), (2, 31), (7, 5), (9, 9), (12, 17)])
def test_against_the_plain_player(size):
    for percent in (0, 5, 12, 20, 30, 50, 90, 100):
        boards = ms.generate(*size, size[0] * size[1] * percent // 100, seed=1, count=2)
        assert ms.zini(boards).tolist() == list(map(plain_zini, boards))


@pytest.mark.parametrize("kind", KINDS_OF_GEOMETRY)
def test_geometries_and_cells_without_a_number(kind):
    rng = np.random.default_rng(1)
    for size in (2, 3), (6, 7), (10, 8):
        geometry, links = geometries(*size, *kind)
        for percent in (5, 15, 30):
            board = np.array(reference.board(*size, len(links) * percent // 100, 1, links=links))
            assert ms.zini(board, geometry=geometry) == plain_zini(board, links)
            board[(board < ms.MINE) & (rng.random(size) < 0.3)] = ms.SAFE
            assert ms.zini(board, geometry=geometry) == plain_zini(board, links)


def test_safe_cells_cannot_be_chorded():
    assert ms.zini(cells("ooo/o*o/ooo")) == 8
    assert ms.zini(cells("o1o/o*o/ooo")) == 6


def test_patches_far_apart_on_a_large_board():
    rng = np.random.default_rng(1)
    mines = np.ones((600, 600), bool)
    for row, col in (0, 0), (590, 3), (300, 432), (590, 590):
        mines[row : row + 10, col : col + 10] = rng.random((10, 10)) < 0.2
    assert ms.zini(mines) == plain_zini(ms.count_neighbors(mines))


@pytest.mark.parametrize("size", [ms.BEGINNER, ms.INTERMEDIATE, ms.EXPERT, (70, 70, 900)])
def test_against_ms_toollib(size):
    peer = pytest.importorskip("ms_toollib")
    boards = ms.generate(*size, seed=1, count=30)
    lists = np.where(boards == ms.MINE, -1, boards.astype(int)).tolist()
    assert ms.zini(boards).tolist() == list(map(peer.cal_zini, lists))


def test_stacks_and_threads():
    boards = ms.generate(*ms.EXPERT, seed=1, count=500)
    found = ms.zini(boards, threads=3)
    assert found.dtype == np.int32
    assert found.tolist() == list(map(ms.zini, boards))
    assert (found <= ms.metrics(boards).bbbv).all()
    assert ms.zini(boards[:0]).shape == (0,)


def test_a_wrong_board_is_named():
    with pytest.raises(ValueError, match=r"board\[1\]: board has 2 at \(0, 1\)"):
        ms.zini([cells("*1"), cells("*2")])
    with pytest.raises(ValueError, match="must hold codes"):
        ms.zini([[200, 0]])


@posix_only
@pytest.mark.parametrize("mines", [0, 3_200_000])
def test_ctrl_c_stops_one_large_board(mines):
    board = ms.generate(4000, 4000, mines, seed=1)
    places = []

    def interrupt_inside_the_call(_, frame):
        """Only a call that looks for signals handles several at the same instruction."""
        places.append((frame.f_code, frame.f_lasti))
        if places[-3:] == [places[-1]] * 3:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    previous = signal.signal(signal.SIGALRM, interrupt_inside_the_call)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.002, 0.002)
        with pytest.raises(KeyboardInterrupt):
            ms.zini(board)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
