# The solver. It sees a view and the total of mines; a flag counts as hidden.

cdef tuple RISK_TYPES = (np.dtype(np.float64), np.dtype(np.float32))


def probabilities(view, mines, *, out=None, threads=1, geometry=None):
    """Return each cell's risk: the share of the layouts that fit the view with a mine there.

    A risk is exactly 0 or 1 only where the cell is certain, and an open number has 0. Flags count
    as hidden cells. `mines` is the total on the board, or None if that is unknown. A stack of views
    takes one total, or one for each. The result is float64, unless `out` is a float32 array.
    A view of a game under the local rule is a ValueError.

    >>> ms.probabilities([[ms.HIDDEN, 1, ms.HIDDEN, ms.HIDDEN]], 1).tolist()
    [[0.5, 0.0, 0.5, 0.0]]
    """
    refuse_local_rule(view, "probabilities")
    stack = view_stack(view, "view", geometry_for(geometry, None, view))
    totals = stack.totals(mines)
    cdef cnp.ndarray risks = (
        new_grids(stack.axis, stack.grid.rows, stack.grid.cols, cnp.NPY_FLOAT64) if out is None
        else checked_output(out, "out", np.shape(stack.cells), RISK_TYPES))
    if out is not None and np.shares_memory(risks, stack.given):
        raise ValueError("out must not overlap view, which it would overwrite")
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_probabilities(
            stack.grid, stack.count, stack.data(), <int32_t *>bytes_of(totals), totals.shape[0],
            bytes_of(risks), cnp.PyArray_ITEMSIZE(risks), &stack.fault, &call.host)
    stack.finish(call, code, mines)
    return risks


cdef void forget_risks_of_guesses(double *risks, size_t count) noexcept:
    for i in range(count):
        if 0 < risks[i] < 1:
            risks[i] = NAN


def hint(view, mines, *, threads=1, geometry=None):
    """Return the best cell to open as a `Hint`, or None if there is nothing to open.

    If any cell is certainly safe, the hint is such a cell. Otherwise it is a guess, chosen to win
    the game, so it is not always the cell of lowest risk. Under the local rule the risk of a guess
    is NaN. `mines` is the total on the board, and must be known.

    The hint may have a flag, which you must clear first. That happens only if every safe cell is
    flagged, or if every unflagged cell is certainly a mine.

    For a stack each field is an array, and (-1, -1, 1.0) stands for None.

    >>> ms.hint([[1, ms.HIDDEN, ms.HIDDEN]], 1)
    Hint(row=0, col=2, risk=0.0)
    """
    if mines is None:
        raise TypeError("hint needs the total of mines, got mines=None; "
                        "probabilities and deduce work without it")
    stack = view_stack(view, "view", geometry_for(geometry, None, view))
    totals = stack.totals(mines)
    cdef ms_cell one_cell
    cdef double one_risk
    cdef ms_cell *cells = &one_cell
    cdef double *risks = &one_risk
    if stack.many:
        pairs, chances = np.empty((stack.count, 2), np.int32), np.empty(stack.count)
        cells, risks = <ms_cell *>bytes_of(pairs), <double *>bytes_of(chances)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_hint(stack.grid, stack.count, stack.data(),
                                  <int32_t *>bytes_of(totals), totals.shape[0], cells, risks,
                                  &stack.fault, &call.host)
    stack.finish(call, code, mines)
    if has_local_rule(view):
        forget_risks_of_guesses(risks, stack.count)
    if stack.many:
        return Hint(*pairs.T, chances)
    return Hint(one_cell.row, one_cell.col, one_risk) if one_cell.row >= 0 else None


def sample_boards(view, mines, *, count=None, seed=None, safe=None, threads=1, geometry=None):
    """Return a random board that fits a view, or a stack of `count` such boards.

    Every board that fits is equally likely, and keeps the view's `SAFE` cells. `mines` is the
    total, or None if that is unknown. `safe` is a bool mask of cells that must hold no mine.
    A stack of n views gives (n, rows, cols) or (n, count, rows, cols), all drawn independently.
    A view of a game under the local rule is a ValueError.

    >>> ms.sample_boards([[1, ms.HIDDEN, ms.HIDDEN]], 1, seed=1).tolist()
    [[1, 9, 1]]
    """
    refuse_local_rule(view, "sample_boards")
    stack = view_stack(view, "view", geometry_for(geometry, None, view))
    totals = stack.totals(mines)
    cdef Py_ssize_t wanted = 1 if count is None else as_integer(count, "count", 0, PY_SSIZE_T_MAX)
    cdef uint64_t key = as_seed(seed)
    kept = None if safe is None else as_mask(safe, "safe", np.shape(stack.cells))
    cdef const uint8_t *unmined = NULL if kept is None else bytes_of(kept)
    if stack.count and <size_t>wanted > PY_SSIZE_T_MAX // stack.count:
        raise MemoryError(f"{wanted} boards for each of {stack.count} views cannot fit in memory")
    cdef cnp.ndarray boards = new_grids(
        stack.axis if count is None else <Py_ssize_t>stack.count * wanted, stack.grid.rows,
        stack.grid.cols, cnp.NPY_UINT8)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_sample_boards(
            stack.grid, stack.count, stack.data(), <int32_t *>bytes_of(totals), totals.shape[0],
            unmined, key, wanted, bytes_of(boards), &stack.fault, &call.host)
    stack.has_safe_mask = kept is not None
    stack.finish(call, code, mines)
    if stack.many and count is not None:
        boards = boards.reshape(stack.count, wanted, stack.grid.rows, stack.grid.cols)
    return ruled(boards, stack.geometry)
