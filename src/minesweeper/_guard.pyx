"""Calls on one object take turns. A flag does it, since a lock would cost as much as a move."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals

import os
import time

forks = 0


def _count_fork():
    global forks
    forks += 1


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_count_fork)


cdef class Guarded:
    """An object whose methods run between `enter` and `leave`."""


cdef int wait_for(Guarded guarded) except -1:
    cdef double pause = 1e-5
    while not try_enter(guarded, PyThread_get_thread_ident()):
        with cython.critical_section(guarded):
            holder, forks_when_taken = guarded.holder, guarded.forks_when_taken
        if holder and forks_when_taken != forks:
            raise RuntimeError(f"this {type(guarded).__name__} was in the middle of a call when "
                               "the process forked, so the child cannot use it")
        if holder == <unsigned long>PyThread_get_thread_ident():
            raise RuntimeError(f"this {type(guarded).__name__} is in the middle of a call, so a "
                               "signal handler cannot use it")
        PyErr_CheckSignals()
        time.sleep(pause)
        pause = min(2 * pause, 1e-3)
    return 0


cdef int refuse_uninitialised(Guarded guarded) except -1:
    raise RuntimeError(f"{type(guarded).__name__}.__init__ was not called")
