# cython: language_level=3, freethreading_compatible=True
"""A Monte Carlo loop without the GIL. Build it: python setup.py build_ext --inplace"""

from libc.stdint cimport uint64_t

from minesweeper cimport capi


cdef int check(int result) except -1 nogil:
    if result < 0:
        with gil:
            raise ValueError(capi.ms_error_message(result).decode())
    return result


def mean_first_opening(int rows, int cols, int mines, int row, int col, uint64_t games,
                       uint64_t seed=0):
    """How many cells a first click at (row, col) opens, on average."""
    cdef capi.ms_options options = capi.ms_default_options(rows, cols, mines)
    cdef capi.ms_game *game
    cdef uint64_t index, opened = 0
    check(capi.ms_game_new(&options, &game))
    try:
        with nogil:
            for index in range(games):
                capi.ms_game_reset(game, seed, index)
                opened += check(capi.ms_game_reveal(game, row, col, NULL))
    finally:
        capi.ms_game_free(game)
    return opened / games
