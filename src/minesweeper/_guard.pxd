cimport cython
from cpython.pythread cimport PyThread_get_thread_ident

cdef unsigned long forks


cdef class Guarded:
    cdef unsigned long holder  # the thread inside a call, or 0
    cdef unsigned long forks_when_taken


cdef int wait_for(Guarded guarded) except -1
cdef int refuse_uninitialised(Guarded guarded) except -1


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
