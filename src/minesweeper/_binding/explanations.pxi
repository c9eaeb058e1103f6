# Explanations, as lists of steps.


cdef list listed(const ms_cell *cells, size_t count):
    return [(cell.row, cell.col) for cell in cells[:count]]


cdef object clue_of(const capi.ms_clue *clue):
    cell = (clue.cell.row, clue.cell.col) if clue.cell.row >= 0 else None
    undecided = listed(clue.undecided, clue.undecided_count)
    return new_tuple(Clue, (cell, undecided, clue.mines, clue.sign))


cdef object step_of(const capi.ms_step *found):
    shown = [found.clues[i].number for i in range(found.number_count)]
    clues = [clue_of(found.clues + i) for i in range(found.clue_count)]
    return Step(listed(found.numbers, found.number_count), found.total,
                listed(found.safe, found.safe_count), listed(found.mines, found.mine_count),
                shown, clues)


cdef cnp.ndarray wanted_cells(cells, int32_t rows, int32_t cols):
    """A mask from a bool mask or from some (row, col). None stays None."""
    if cells is None:
        return None
    if isinstance(cells, str) or not np.iterable(cells):
        raise TypeError(f"cells must be a list of (row, col) or a bool mask, got {shown(cells)}")
    if type(cells) is tuple and len(cells) == 2 and isinstance(cells[0], np.ndarray):
        raise TypeError("cells looks like the rows and the columns that np.where gives: "
                        "pass the mask itself, or a list of (row, col)")
    if not isinstance(cells, np.ndarray):
        cells = list(cells)
    if len(cells) and np.asarray(cells[0]).dtype == bool:
        return as_mask(cells, "cells", (rows, cols))
    cdef cnp.ndarray wanted = np.zeros((rows, cols), bool)
    cdef ms_cell cell
    for given in cells:
        read_cell(&cell, given, "each of cells", rows, cols)
        bytes_of(wanted)[<size_t>cell.row * cols + cell.col] = True
    return wanted


def explain(view, mines, *, cells=None, geometry=None):
    """Return the easiest proof that some cell is safe, as a list of `Step`, or [] if none is.

    The last step has the safe cells, and each earlier step proves a mine that a later one needs.
    Open mines are taken as known. So is a flag, if the solver can prove that it is right.

    To ask about particular cells, give `cells` as a list of (row, col) or a bool mask. The steps
    then decide each of them that can be decided. `mines` is the total, or None if it is unknown.

    >>> for step in ms.explain([[1, ms.HIDDEN, 1, ms.HIDDEN]], None):
    ...     print(step)
    The 1 at (0, 0) has just enough hidden cells around it, so (0, 1) is a mine.
    The 1 at (0, 2) already has its mine, so (0, 3) is safe.
    """
    stack = view_stack(view, "view", geometry_for(geometry, None, view), False)
    cdef int32_t total = stack.totals(mines)[0]
    cdef cnp.ndarray mask = wanted_cells(cells, stack.grid.rows, stack.grid.cols)
    cdef const uint8_t *wanted = NULL if mask is None else bytes_of(mask)
    cdef capi.ms_step *steps = NULL
    cdef size_t count = 0
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_explain_cells(stack.grid, stack.data(), total, wanted, &steps, &count,
                                     &call.host)
    try:
        stack.finish(call, code, mines)
        return [step_of(steps + i) for i in range(count)]
    finally:
        capi.ms_steps_free(steps)
