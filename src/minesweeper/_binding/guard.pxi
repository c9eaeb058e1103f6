# Calls on one object take turns. A flag marks the turn, since a lock would cost as much as a move;
# only a thread that has to wait touches a lock.

from cpython.pythread cimport PyThread_free_lock, PyThread_release_lock


cdef extern from "pythread.h" nogil:
    int PyThread_acquire_lock_timed(PyThread_type_lock lock, long long microseconds, int)


cdef class Guarded:
    """An object whose methods run between `enter` and `leave`."""

    cdef unsigned long holder  # the thread inside a call, or 0
    cdef unsigned long forks_when_taken
    cdef int waiting
    cdef PyThread_type_lock wake_up  # released to wake one of those waiting
    cdef bint wake_up_pending

    def __dealloc__(self):
        if self.wake_up != NULL:
            PyThread_free_lock(self.wake_up)


cdef inline bint try_enter(Guarded guarded, unsigned long holder) noexcept:
    with cython.critical_section(guarded):
        if guarded.holder:
            return False
        guarded.holder = holder
        guarded.forks_when_taken = forks
        return True


cdef inline int enter(Guarded guarded) except -1:
    return 0 if try_enter(guarded, PyThread_get_thread_ident()) else wait_for(guarded)


cdef inline int enter_briefly(Guarded guarded) except -1:
    # No Python code will run, so nothing can enter again, and it does not matter who holds it.
    return 0 if try_enter(guarded, 1) else wait_for(guarded)


cdef inline void leave(Guarded guarded) noexcept:
    with cython.critical_section(guarded):
        guarded.holder = 0
        if guarded.waiting and not guarded.wake_up_pending:
            guarded.wake_up_pending = True
            PyThread_release_lock(guarded.wake_up)


cdef int wait_for(Guarded guarded) except -1:
    cdef bint woken
    while not try_enter(guarded, PyThread_get_thread_ident()):
        with cython.critical_section(guarded):
            if not guarded.holder:
                continue
            refuse_endless_wait(guarded)
            if guarded.wake_up == NULL:
                guarded.wake_up = new_held_lock()
            if guarded.wake_up == NULL:
                raise MemoryError
            guarded.waiting += 1
        with nogil:  # timed, since Ctrl-C does not end a wait on every platform
            woken = PyThread_acquire_lock_timed(guarded.wake_up, NAP_MICROSECONDS, 0)
        with cython.critical_section(guarded):
            guarded.waiting -= 1
            if woken:
                guarded.wake_up_pending = False
        PyErr_CheckSignals()
    return 0


cdef int refuse_endless_wait(Guarded guarded) except -1:
    if guarded.forks_when_taken != forks:
        raise RuntimeError(f"this {type(guarded).__name__} was in the middle of a call when the "
                           "process forked, so the child cannot use it")
    if guarded.holder == PyThread_get_thread_ident():
        raise RuntimeError(f"this {type(guarded).__name__} is in the middle of a call, so a "
                           "signal handler cannot use it")
    return 0


cdef int refuse_uninitialised(Guarded guarded) except -1:
    raise RuntimeError(f"{type(guarded).__name__}.__init__ was not called")
