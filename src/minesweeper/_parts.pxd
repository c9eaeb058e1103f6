cimport cython
from cpython.pythread cimport PyThread_type_lock

from minesweeper.capi cimport ms_task


@cython.final
cdef class Parts:
    cdef ms_task task
    cdef void *job
    cdef int count, claimed, ended
    cdef PyThread_type_lock unfinished

    @staticmethod
    cdef Parts of(ms_task task, void *job, int count)
    cdef int call_helpers(self) except -1
    cdef void take_all(self) noexcept
    cdef bint wait(self) noexcept nogil
