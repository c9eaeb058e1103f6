# What deduction can prove of a view, and whether it clears a board.

def is_solvable(board, start, *, threads=1, geometry=None):
    """Return whether opening only certainly safe cells, from `start`, clears a board or a mask.

    A stack of boards takes one start or one for each, and gives a bool array.
    """
    stack = board_stack(board, "board", geometry_for(geometry, board, None))
    starts = stack.starts(start)
    solvable = new_row(stack.count, cnp.NPY_BOOL)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_is_solvable(
            stack.grid, stack.count, stack.data(), <ms_cell *>bytes_of(starts), starts.shape[0],
            <capi.ms_bool *>bytes_of(solvable), &stack.fault, &call.host)
    stack.finish(call, code, None, start)
    return solvable if stack.many else bytes_of(solvable)[0] == 1


def grade(board, start, *, threads=1, geometry=None):
    """Return the lowest `Difficulty` whose steps clear a board or a mask from `start`.

    A stack of boards takes one start or one for each, and gives a uint8 array.
    """
    stack = board_stack(board, "board", geometry_for(geometry, board, None))
    starts = stack.starts(start)
    grades = new_row(stack.count, cnp.NPY_UINT8)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_grade(
            stack.grid, stack.count, stack.data(), <ms_cell *>bytes_of(starts), starts.shape[0],
            bytes_of(grades), &stack.fault, &call.host)
    stack.finish(call, code, None, start)
    return grades if stack.many else Difficulty(bytes_of(grades)[0])
