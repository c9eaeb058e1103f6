"""Inside @njit the calls give what they give in Python."""

import dataclasses

import numpy as np
import pytest
from helpers import cells, run_python

import minesweeper as ms

numba = pytest.importorskip("numba")


def play(seed):
    board = ms.generate(9, 11, 16, seed=seed, index=3, start=(4, 4), first_click="opening")
    view, risks = np.full(board.shape, ms.HIDDEN, np.uint8), np.empty(board.shape, np.float32)
    opened, doubt = ms.reveal(board, view, 4, 4), 0.0
    while opened >= 0:
        doubt += ms.probabilities(view, 16)[0, 0] + ms.probabilities(view, 16, out=risks)[8, 8]
        best = ms.hint(view, 16)
        if best is None:
            break
        opened = ms.reveal(board, view, best.row, best.col)
    found = ms.metrics(ms.count_neighbors(board == ms.MINE))
    return doubt + opened + view.sum() + found.bbbv * 1000 + found.openings * 3 + found.islands * 7


def test_whole_games_under_prange_and_nogil():
    one = numba.njit(nogil=True)(play)

    @numba.njit(parallel=True)
    def many(count):
        results = np.empty(count)
        for seed in numba.prange(count):
            results[seed] = one(np.int64(seed))
        return results

    assert many(40) == pytest.approx([play(seed) for seed in range(40)], abs=1e-4)


def test_other_forms_of_arguments():
    @numba.njit
    def forms(wide, seed):
        out = np.empty((9, 9), np.uint8)
        ms.generate(seed=seed, start=np.array([1, 2]), no_guess=True, out=out)
        row, col, risk = ms.hint(wide.T, 1)
        return out, ms.generate(), ms.metrics(out == ms.MINE), (row, col, risk)

    out, drawn, found, best = forms(cells("1?/??").astype(int), np.uint64(2**64 - 1))
    assert np.array_equal(out, ms.generate(seed=2**64 - 1, start=(1, 2), no_guess=True))
    assert (drawn == ms.MINE).sum() == 10
    assert found._asdict() == dataclasses.asdict(ms.metrics(out))
    assert best == ms.hint(cells("1?/??"), 1)


@numba.njit
def misuse(way, board, view):
    if way == 0:
        ms.generate(3, 3, 10, seed=1)
    if way == 1:
        ms.generate(3, 3, 1, seed=-1)
    if way == 2:
        ms.reveal(board, view, 2**32, 0)
    if way == 3:
        ms.reveal(board, view[:1], 0, 0)
    if way == 4:
        ms.probabilities(view, 2**32 + 1)
    if way == 5:
        ms.hint(board, 0)
    if way == 6:
        ms.metrics(view)
    if way == 7:
        ms.count_neighbors(view)
    if way == 8:
        ms.generate(3, 3, 1, seed=1, start=(0, 0), first_click="Safe")


@pytest.mark.parametrize("way", range(9))
def test_a_bad_value_raises(way):
    with pytest.raises(IndexError if way == 2 else ValueError, match=r"\w+ \w+"):
        misuse(way, cells("*1/11"), cells("??/??"))


@pytest.mark.parametrize(
    "call",
    [
        lambda view: ms.reveal(view, view, 0.5, 0),
        lambda view: ms.reveal(view, view.astype(np.int64), 0, 0),
        lambda view: ms.probabilities(view.ravel(), 1),
    ],
)
def test_a_bad_type_does_not_compile(call):
    with pytest.raises(numba.TypingError, match="must be"):
        numba.njit(call)(cells("??"))


def test_no_import_but_the_package_and_a_cache_that_works(tmp_path):
    (tmp_path / "job.py").write_text("""
import minesweeper as ms, numba
@numba.njit(cache=True)
def job(board):
    return ms.metrics(board).bbbv
print(job(ms.generate(seed=1)), len(job.stats.cache_hits))
""")
    printed = [run_python(tmp_path / "job.py").stdout for _ in range(2)]
    assert printed == [f"{ms.metrics(ms.generate(seed=1)).bbbv} {hits}\n" for hits in (0, 1)]


def test_each_way_to_call_reveal_in_a_parallel_loop():
    @numba.njit(parallel=True)
    def play(boards, views, cell):
        total = 0
        for i in numba.prange(len(boards)):
            ms.reveal(boards[i], views[i], *cell)
            ms.reveal(boards[i], views[i], col=1, row=7)
            total += ms.reveal(boards[i], views[i], 0, 8)
        return total

    boards = ms.generate(seed=1, count=50)
    views, expected = np.full((2, *boards.shape), ms.HIDDEN, np.uint8)
    assert play(boards, views, (4, 4)) == play.py_func(boards, expected, (4, 4))
    assert np.array_equal(views, expected)
