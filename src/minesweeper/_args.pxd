from libc.stdint cimport int32_t, int64_t, uint64_t

from minesweeper.capi cimport ms_cell, ms_options


cdef extern from "Python.h":
    long PyLong_AsLongAndOverflow(object value, int *overflow) noexcept

cdef tuple FIRST_CLICKS, RULES

cdef str shown(value)
cdef int64_t as_integer(value, str name, int64_t low, int64_t high) except -1
cdef int32_t as_any_coordinate(value, str name, int32_t size) except -1
cdef uint64_t as_key(value, str name) except? 0
cdef uint64_t as_seed(value) except? 0
cdef int as_threads(value) except -1
cdef int as_switch(value, str name) except -1
cdef int as_choice(value, str name, tuple choices) except -1
cdef int read_cell(ms_cell *cell, value, str name, int32_t rows, int32_t cols) except -1
cdef int read_board_options(ms_options *options, ms_cell *cell, rows, cols, mines, seed, index,
                            start, first_click, no_guess) except -1
cdef int read_game_options(ms_options *options, rows, cols, mines, seed, index, first_click,
                           rule, no_guess) except -1


cdef inline int32_t as_coordinate(value, str name, int32_t size) except -1:
    # Inline for plain ints, since this is a good part of the cost of a move.
    cdef int overflow
    cdef long number = PyLong_AsLongAndOverflow(value, &overflow) if type(value) is int else -1
    return <int32_t>number if 0 <= number < size else as_any_coordinate(value, name, size)
