"""Calling the engine: its error codes become exceptions, and its long calls stop for Ctrl-C."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

from minesweeper cimport capi
from minesweeper._parts cimport Parts

from minesweeper._values import TooHardError


cdef extern from *:
    """
    #if PY_VERSION_HEX >= 0x030D0000
    static int64_t nanoseconds(void) { PyTime_t now; PyTime_MonotonicRaw(&now); return now; }
    #else
    #define nanoseconds _PyTime_GetMonotonicClock
    #endif
    """
    int64_t nanoseconds() nogil
    unsigned long PyThread_get_thread_ident() nogil

cdef enum:
    # Taking the GIL from a busy thread costs 5 ms, so do it seldom.
    SIGNAL_CHECK_NANOSECONDS = 20_000_000


cdef int raise_engine_error(int code) except -1:
    message = capi.ms_error_message(code).decode()
    if code == capi.MS_ERROR_MEMORY:
        raise MemoryError(message)
    if code == capi.MS_ERROR_TOO_HARD:
        raise TooHardError(message)
    raise ValueError(message)


cdef void check_signals(void *call) noexcept with gil:
    try:
        PyErr_CheckSignals()
    except BaseException as error:
        (<LongCall>call).stop(error)


cdef capi.ms_bool interrupted(void *call) noexcept nogil:
    cdef int64_t now
    if (<LongCall>call).caller == PyThread_get_thread_ident():
        now = nanoseconds()
        if now >= (<LongCall>call).next_signal_check:
            if (<LongCall>call).next_signal_check and not (<LongCall>call).stopped:
                check_signals(call)
            (<LongCall>call).next_signal_check = now + SIGNAL_CHECK_NANOSECONDS
    return (<LongCall>call).stopped


cdef void run_parts(void *call, capi.ms_task task, void *job, int count) noexcept with gil:
    # The engine's memory is in use until every part has ended, so no exception may cut this short.
    cdef Parts parts
    try:
        parts = Parts.of(task, job, count)
    except MemoryError:
        for part in range(count):
            task(job, part)
        return
    try:
        parts.call_helpers()
    except BaseException as error:
        (<LongCall>call).stop(error)
    parts.take_all()
    with nogil:
        while not parts.wait():
            interrupted(call)


@cython.final
cdef class LongCall:
    """One engine call made without the GIL: pass it `&call.host`, and its result to `finish`."""

    def __cinit__(self, int threads=1):
        self.host.threads = threads
        self.host.run_parts = run_parts
        self.host.interrupted = interrupted
        self.host.context = <void *>self
        self.caller = PyThread_get_thread_ident()

    cdef void stop(self, error) noexcept:
        self.error = error
        self.stopped = True

    cdef int finish(self, int code) except -1:
        if self.stopped:
            raise self.error
        return check(code)

    cdef int finish_dealing(self, int code) except -1:
        """For a call that uses the solver only to find no-guess boards."""
        if code == capi.MS_ERROR_TOO_HARD and not self.stopped:
            raise TooHardError("no no-guess board was found within the solver's work limit: the "
                               "board is too large or too dense, so try fewer mines or cells")
        return self.finish(code)
