# Explanations, as lists of steps.

cdef list listed(const ms_cell *cells, size_t count):
    return [(cell.row, cell.col) for cell in cells[:count]]


cdef object step_of(const capi.ms_step *found, view):
    numbers = listed(found.numbers, found.number_count)
    return Step(numbers, found.total, listed(found.safe, found.safe_count),
                listed(found.mines, found.mine_count), [int(view[cell]) for cell in numbers])


def explain(view, mines, *, geometry=None):
    """Return the easiest steps that prove some cell safe, or [] if none is.

    It starts from the open mines and the flags that it can prove right. The last step has the safe
    cells, and each earlier one proves a mine that a later one needs.
    """
    stack = view_stack(view, "view", geometry_for(geometry, None, view), False)
    cdef int32_t total = stack.totals(mines)[0]
    cdef capi.ms_step *steps = NULL
    cdef size_t count = 0
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_explain(stack.grid, stack.data(), total, &steps, &count, &call.host)
    try:
        stack.finish(call, code, mines)
        return [step_of(steps + i, stack.cells) for i in range(count)]
    finally:
        capi.ms_steps_free(steps)
