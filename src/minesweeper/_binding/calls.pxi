# Calling the engine: its error codes become exceptions, and its long calls stop for Ctrl-C.

from cpython.exc cimport PyErr_CheckSignals
from cpython.pythread cimport PyThread_type_lock


cdef extern from "Python.h" nogil:
    unsigned long PyThread_get_thread_ident()

cdef extern from "helpers.h" nogil:
    enum:
        NAP_MICROSECONDS
    ctypedef int shared_int
    int64_t nanoseconds()
    PyThread_type_lock new_held_lock()
    void share_parts(const ms_host *host, capi.ms_task task, void *job, int parts)
    void forget_helpers()

cdef enum:
    # Up to this many cells, a call is over before releasing the GIL would pay.
    SHORT_CALL_CELLS = 1 << 14
    # Taking the GIL from a busy thread costs 5 ms, so do it seldom.
    SIGNAL_CHECK_NANOSECONDS = 20_000_000

cdef unsigned long forks = 0


def _after_fork():
    global forks
    forks += 1
    forget_helpers()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


cdef int raise_engine_error(int code) except -1:
    message = capi.ms_error_message(code).decode()
    if code == capi.MS_ERROR_MEMORY:
        raise MemoryError(message)
    if code == capi.MS_ERROR_TOO_HARD:
        raise TooHardError(message)
    raise ValueError(message)


cdef inline int check(int code) except -1:
    return code if code >= 0 else raise_engine_error(code)


cdef void check_signals(void *call) noexcept with gil:
    try:
        PyErr_CheckSignals()
    except BaseException as error:
        (<LongCall>call).error = error
        (<LongCall>call).stopped = True


cdef capi.ms_bool interrupted(void *call) noexcept nogil:
    cdef int64_t now
    if PyThread_get_thread_ident() == (<LongCall>call).watcher:
        now = nanoseconds()
        if now >= (<LongCall>call).next_signal_check:
            if (<LongCall>call).next_signal_check and not (<LongCall>call).stopped:
                check_signals(call)
            (<LongCall>call).next_signal_check = now + SIGNAL_CHECK_NANOSECONDS
    return (<LongCall>call).stopped


cdef void run_parts(void *call, capi.ms_task task, void *job, int parts) noexcept nogil:
    share_parts(&(<LongCall>call).host, task, job, parts)


@cython.final
@cython.no_gc
cdef class LongCall:
    """One engine call made without the GIL: pass it `&call.host`, and its result to `finish`."""

    cdef ms_host host
    cdef unsigned long watcher  # the thread that looks for signals, or 0
    cdef int64_t next_signal_check
    cdef shared_int stopped
    cdef object error

    cdef int finish(self, int code) except -1:
        if self.stopped:
            error, self.error = self.error, None
            raise error
        return check(code)

    cdef int finish_dealing(self, int code, const ms_options *options, const ms_cell *start,
                            slot=None) except -1:
        """For a call that uses the solver only to deal its boards."""
        if code != capi.MS_ERROR_TOO_HARD or self.stopped:
            return self.finish(code)
        cause = why_no_deal(options, start)
        raise TooHardError(cause if slot is None else f"slot {slot}: {cause}")


cdef LongCall long_call(int threads=1):
    cdef LongCall call = LongCall.__new__(LongCall)
    call.host = ms_host(interrupted, run_parts, threads, <void *>call)
    if threads == 1 or is_main_thread():
        call.watcher = PyThread_get_thread_ident()
    return call


cdef bint is_main_thread() except -1:
    """No other gets signals. One that took the GIL to ask during exit would be ended on the spot,
    with helpers still at work on its stack."""
    return threading.current_thread() is threading.main_thread()
