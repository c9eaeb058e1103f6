"""Making boards."""

cimport numpy as cnp
from cpython.pyport cimport PY_SSIZE_T_MAX

from minesweeper cimport capi
from minesweeper._args cimport as_integer, as_threads, read_board_options
from minesweeper._arrays cimport ONE_GRID, as_grids, bytes_of, counted, new_grids, output_grids
from minesweeper._calls cimport SHORT_CALL_CELLS, LongCall, check

cnp.import_array()


def place_mines(rows=None, cols=None, mines=None, *, seed=None, index=0, start=None,
                first_click="safe"):
    """Return a bool mask of the mines on the board that `generate` gives for these arguments."""
    cdef capi.ms_options options
    cdef capi.ms_cell cell
    read_board_options(&options, &cell, rows, cols, mines, seed, index, start, first_click, False)
    cdef const capi.ms_cell *first = NULL if start is None else &cell
    mask = new_grids(ONE_GRID, options.rows, options.cols, cnp.NPY_BOOL)
    if options.rows * options.cols <= SHORT_CALL_CELLS:
        check(capi.ms_place_mines(&options, first, bytes_of(mask), NULL))
        return mask
    cdef LongCall call = LongCall()
    with nogil:
        code = capi.ms_place_mines(&options, first, bytes_of(mask), &call.host)
    call.finish(code)
    return mask


def count_neighbors(mask, *, out=None):
    """Turn a 0/1 mask of mines, (rows, cols) or (n, rows, cols), into a board or boards."""
    return counted(as_grids(mask, "mask", 1, True), out)


def generate(rows=None, cols=None, mines=None, *, seed=None, index=0, start=None,
             first_click="safe", no_guess=False, count=None, out=None, threads=1):
    """Return the board of a seed and an index, or the `count` boards from that index on.

    `start` is the first cell to be opened, which `first_click` protects; without it nothing is
    protected. `no_guess` gives only boards that `is_solvable` from there, and implies "opening".
    `out` is a uint8 array to fill, of exactly the result's shape. `threads` is an upper limit, and
    None means every core.
    """
    cdef capi.ms_options options
    cdef capi.ms_cell cell
    read_board_options(&options, &cell, rows, cols, mines, seed, index, start, first_click,
                       no_guess)
    cdef const capi.ms_cell *first = NULL if start is None else &cell
    cdef Py_ssize_t total = 1 if count is None else as_integer(count, "count", 0, PY_SSIZE_T_MAX)
    cdef int most_threads = as_threads(threads)
    boards = output_grids(out, ONE_GRID if count is None else total, options.rows, options.cols)
    if total * options.rows * options.cols <= SHORT_CALL_CELLS and not options.no_guess:
        check(capi.ms_generate(&options, first, total, bytes_of(boards), NULL))
        return boards
    cdef LongCall call = LongCall(most_threads)
    with nogil:
        code = capi.ms_generate(&options, first, total, bytes_of(boards), &call.host)
    call.finish_dealing(code)
    return boards
