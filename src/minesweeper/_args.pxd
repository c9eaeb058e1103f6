from libc.stdint cimport int32_t, int64_t, uint64_t

from minesweeper.capi cimport ms_cell, ms_options


cdef extern from *:
    """
    /* The value of a small int that is not negative, read in place; otherwise some negative one. */
    static inline Py_ssize_t small_natural(PyObject *value) {
        if (!PyLong_CheckExact(value)) return -1;
        PyLongObject *number = (PyLongObject *)value;
    #if PY_VERSION_HEX >= 0x030C0000
        return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : -1;
    #else
        return (size_t)Py_SIZE(value) > 1 ? -1 : Py_SIZE(value) * (Py_ssize_t)number->ob_digit[0];
    #endif
    }
    """
    Py_ssize_t small_natural(object value) noexcept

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
    cdef Py_ssize_t number = small_natural(value)
    return <int32_t>number if 0 <= number < size else as_any_coordinate(value, name, size)
