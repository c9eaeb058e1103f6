"""Lends the engine threads. The caller and its helpers take parts until none is left, so a helper
that is late, busy or missing only costs time."""

cimport cython
from cpython.pythread cimport (PyThread_acquire_lock, PyThread_allocate_lock, PyThread_free_lock,
                               PyThread_release_lock)

import os


cdef extern from "pythread.h":
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int) nogil

cdef enum:
    MOST_HELPERS = 255  # the pool starts only those that are needed at once
    WAIT_MICROSECONDS = 20_000

# Kept, since a new pool costs ten times what a task does. A dict, for its atomic setdefault.
cdef dict kept = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=kept.clear)  # a child has the pool but not its threads


cdef object pool():
    if "pool" not in kept:
        from concurrent.futures import ThreadPoolExecutor
        kept.setdefault("pool", ThreadPoolExecutor(MOST_HELPERS, "minesweeper"))
    return kept["pool"]


@cython.final
cdef class Parts:
    """The parts of one engine call."""

    @staticmethod
    cdef Parts of(ms_task task, void *job, int count):
        cdef Parts parts = Parts()
        parts.task, parts.job, parts.count = task, job, count
        parts.unfinished = PyThread_allocate_lock()
        if parts.unfinished == NULL:
            raise MemoryError
        PyThread_acquire_lock(parts.unfinished, 0)
        return parts

    def __dealloc__(self):
        if self.unfinished != NULL:
            PyThread_free_lock(self.unfinished)

    def __call__(self):
        self.take_all()

    cdef int call_helpers(self) except -1:
        try:
            for _ in range(self.count - 1):
                pool().submit(self)
        except RuntimeError:  # no thread can be started, or the interpreter is shutting down
            pass
        return 0

    cdef void take_all(self) noexcept:
        cdef int part
        while True:
            with cython.critical_section(self):
                if self.claimed == self.count:
                    return
                part = self.claimed
                self.claimed += 1
            with nogil:
                self.task(self.job, part)
            with cython.critical_section(self):
                self.ended += 1
                if self.ended == self.count:
                    PyThread_release_lock(self.unfinished)

    cdef bint wait(self) noexcept nogil:
        """Whether every part has ended, after a short wait."""
        return PyThread_acquire_lock_timed(self.unfinished, WAIT_MICROSECONDS, 0)
