cimport cython
from libc.stdint cimport int64_t

from minesweeper.capi cimport ms_host

cdef enum:
    # Up to this many cells, a call is over before releasing the GIL would pay.
    SHORT_CALL_CELLS = 1 << 14

cdef int raise_engine_error(int code) except -1


cdef inline int check(int code) except -1:
    return code if code >= 0 else raise_engine_error(code)


@cython.final
cdef class LongCall:
    cdef ms_host host
    cdef unsigned long caller
    cdef int64_t next_signal_check
    cdef bint stopped
    cdef object error
    cdef void stop(self, error) noexcept
    cdef int finish(self, int code) except -1
    cdef int finish_dealing(self, int code) except -1
