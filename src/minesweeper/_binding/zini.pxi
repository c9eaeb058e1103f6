# An estimate of the fewest clicks that clear a board.

def zini(board, *, threads=1, geometry=None):
    """Return the greedy ZiNi of a board or a bool mask, or an int32 array for a stack.

    ZiNi estimates the fewest clicks that clear a board, where a reveal, a flag and a chord each
    count as one. It is never more than the 3BV, which counts reveals alone. A `SAFE` cell counts
    as a number that cannot be chorded.

    The greedy method knows the mines, and always takes the chord that saves the most clicks. If
    every chord would waste clicks, it reveals a cell. A player who plans ahead may need fewer.

    >>> mines = np.zeros((3, 3), bool)
    >>> mines[1, 1] = True
    >>> ms.metrics(mines).bbbv, ms.zini(mines)
    (8, 5)
    """
    stack = board_stack(board, "board", geometry_for(geometry, board, None))
    cdef LongCall call = long_call(as_threads(threads))
    cdef cnp.ndarray clicks = np.empty(stack.count, np.int32)
    cdef int32_t *found = <int32_t *>bytes_of(clicks)
    with nogil:
        code = capi.ms_stack_zini(stack.grid, stack.count, stack.data(), found, &stack.fault,
                                  &call.host)
    stack.finish(call, code)
    return clicks if stack.many else found[0]
