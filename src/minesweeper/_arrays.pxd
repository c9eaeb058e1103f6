cimport numpy as cnp
from libc.stdint cimport int32_t, uint8_t


cdef inline uint8_t *bytes_of(cnp.ndarray array) noexcept nogil:
    return <uint8_t *>cnp.PyArray_DATA(array)


cdef inline int32_t rows_of(cnp.ndarray grids) noexcept nogil:
    return <int32_t>cnp.PyArray_DIM(grids, cnp.PyArray_NDIM(grids) - 2)


cdef inline int32_t cols_of(cnp.ndarray grids) noexcept nogil:
    return <int32_t>cnp.PyArray_DIM(grids, cnp.PyArray_NDIM(grids) - 1)


cdef enum:
    ONE_GRID = -1  # as a count: the shape (rows, cols), with no leading axis

cdef cnp.ndarray new_grids(Py_ssize_t count, int32_t rows, int32_t cols, int dtype)
cdef cnp.ndarray output_grids(out, Py_ssize_t count, int32_t rows, int32_t cols)
cdef cnp.ndarray live_grids(owner, const uint8_t *cells, Py_ssize_t count, int32_t rows,
                            int32_t cols)
cdef object copied_grid(const uint8_t *cells, int32_t rows, int32_t cols)
cdef cnp.ndarray as_integers(value, str name)
cdef cnp.ndarray as_grids(value, str name, int highest, bint many)
cdef cnp.ndarray as_view(value, str name)
cdef cnp.ndarray as_board(value)
cdef int check_codes(cnp.ndarray grids, str name, int highest) except -1
cdef int explain_board(cnp.ndarray board) except -1
cdef cnp.ndarray counted(cnp.ndarray masks, out)
