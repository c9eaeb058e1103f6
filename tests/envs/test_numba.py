"""Inside @njit the calls give what they give in Python."""

import ctypes
import dataclasses
import os
import random
import re
import sys

import numpy as np
import pytest
from helpers import ROOT, cells, run_python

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


@pytest.mark.slow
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


@pytest.mark.parametrize("path", ["minesweeper.py", "minesweeper/__init__.py"])
def test_a_users_own_program_of_our_name_runs_once(tmp_path, path):
    script = tmp_path / path
    script.parent.mkdir(exist_ok=True)
    script.write_text("import numba; print('started'); print(numba.njit(lambda: 7)())")
    done = run_python(script, env={"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])})
    assert (done.stdout.split(), done.stderr) == (["started", "7"], "")


@pytest.mark.slow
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


def test_a_start_of_mixed_integer_types():
    @numba.njit
    def deal(row, col):
        return ms.generate(seed=1, start=(row, col)), ms.generate(seed=1, start=(row, 4))

    expected = ms.generate(seed=1, start=(2, 4))
    assert np.array_equal(deal(np.uint64(2), np.int8(4)), [expected, expected])
    with pytest.raises(numba.TypingError, match="start must be an integer"):
        deal(2, 4.0)


def test_a_drawn_seed_has_53_bits():
    @numba.njit
    def deal():
        random.seed(1)
        seed = random.getrandbits(53)
        random.seed(1)
        return seed, ms.generate()

    seed, board = deal()
    assert np.array_equal(board, ms.generate(seed=seed))


# Code that users have cached calls these by name, with these arguments, after an upgrade too.
# Never change one: add a symbol of another name, and keep the old.
SYMBOLS = {
    "generate": "int64_t rows, int64_t cols, int64_t mines, uint64_t seed, uint64_t index, "
    "int64_t has_start, int64_t row, int64_t col, int64_t first_click, int64_t no_guess, "
    "uint8_t *board",
    "count": "int64_t rows, int64_t cols, uint8_t *mask, uint8_t *board",
    "reveal": "int64_t rows, int64_t cols, uint8_t *board, uint8_t *view, int64_t row, int64_t col",
    "probabilities": "int64_t rows, int64_t cols, uint8_t *view, int64_t mines, void *risks, "
    "int64_t risk_size",
    "hint": "int64_t rows, int64_t cols, uint8_t *view, int64_t mines, ms_cell *cell, double *risk",
    "metrics": "int64_t rows, int64_t cols, uint8_t *board, capi.ms_metrics *found",
}


def test_the_symbols_keep_their_signatures():
    source = " ".join((ROOT / "src/minesweeper/_binding/jit.pxi").read_text().split())
    assert dict(re.findall(r"cdef int64_t jit_(\w+)\((.*?)\)", source)) == SYMBOLS


def call_as_cached_code(name, *arguments):
    from llvmlite.binding import address_of_symbol

    import minesweeper._numba  # noqa: F401

    kinds = [ctypes.c_void_p if "*" in one else ctypes.c_int64 for one in SYMBOLS[name].split(",")]
    function = ctypes.CFUNCTYPE(ctypes.c_int64, *kinds)(address_of_symbol(f"minesweeper_{name}"))
    return function(*(one.ctypes.data if hasattr(one, "ctypes") else one for one in arguments))


def test_the_symbols_keep_their_results():
    call = call_as_cached_code
    board, counted, view = np.full((3, 9, 11), ms.HIDDEN, np.uint8)
    assert call("generate", 9, 11, 16, 5, 3, 1, 4, 6, 2, 0, board) == 0
    dealt = ms.generate(9, 11, 16, seed=5, index=3, start=(4, 6), first_click="opening")
    assert np.array_equal(board, dealt)
    assert call("count", 9, 11, board == ms.MINE, counted) == 0
    assert np.array_equal(counted, board)
    assert call("reveal", 9, 11, board, view, 4, 6) == 1 + (view != ms.HIDDEN).sum()

    risks = np.empty((9, 11))
    assert call("probabilities", 9, 11, view, 16, risks, 8) == 0
    assert np.array_equal(risks, ms.probabilities(view, 16))
    found, risk = np.full(4, -7, np.int32), np.empty(1)
    assert call("hint", 9, 11, view, 16, found, risk) == 1
    assert (*found[:2], risk[0], found[2]) == (*ms.hint(view, 16), -7)
    assert call("metrics", 9, 11, board, found) == 0
    metrics = ms.metrics(board)
    assert found.tolist() == [metrics.bbbv, metrics.openings, metrics.islands, -7]

    assert call("reveal", 9, 11, board, view.copy(), 9, 0) == -4
    assert call("generate", 9, 11, 100, 5, 3, 0, 0, 0, 0, 0, counted) == -3
    assert call("hint", 9, 11, view, 0, found, risk) == -9
    assert call("reveal", 9, 11, board, view, *map(int, np.argwhere(board == ms.MINE)[0])) == 0
