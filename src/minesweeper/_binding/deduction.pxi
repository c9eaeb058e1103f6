# What deduction can prove of a view, and whether it clears a board.


def deduce(view, mines, *, threads=1, geometry=None):
    """Return every cell that a view proves to be safe or a mine, as a `Deduction`.

    It uses only the numbers on show, and opens no cell to learn more. `mines` is the total on the
    board, or None if that is unknown. A stack of views takes one total, or one for each.

    >>> ms.deduce([[1, ms.HIDDEN, ms.HIDDEN]], 1).cells.tolist()  # 9 is MINE, and 13 is SAFE
    [[1, 9, 13]]
    """
    stack = view_stack(view, "view", geometry_for(geometry, None, view))
    totals = stack.totals(mines)
    cdef cnp.ndarray cells = new_grids(stack.axis, stack.grid.rows, stack.grid.cols, cnp.NPY_UINT8)
    cdef cnp.ndarray difficulty = new_grids(stack.axis, stack.grid.rows, stack.grid.cols,
                                            cnp.NPY_UINT8)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_deduce(
            stack.grid, stack.count, stack.data(), <int32_t *>bytes_of(totals), totals.shape[0],
            bytes_of(cells), bytes_of(difficulty), &stack.fault, &call.host)
    stack.finish(call, code, mines)
    return Deduction(ruled(cells, stack.geometry, has_local_rule(view)), difficulty)


cdef Stack boards_to_clear(board, start, view, geometry):
    if start is None and view is None:
        raise TypeError("give either start, the first cell to open, or view, the cells open so far")
    if start is not None and view is not None:
        raise TypeError("give either start or view, not both")
    return board_stack(board, "board", geometry_for(geometry, board, view))


cdef cnp.ndarray grades_of(Stack boards, start, view, bint total, threads):
    """A row with the grade of each board, from the start or else from the view."""
    cdef const ms_cell *first_cells = NULL
    cdef const uint8_t *first_views = NULL
    cdef size_t start_count = 0
    cdef Stack views = None
    if view is None:
        starts = boards.starts(start)
        first_cells, start_count = <ms_cell *>bytes_of(starts), starts.shape[0]
    else:
        views = view_stack(view, "view", boards.geometry)
        check_shape(views, np.shape(boards.cells))
        first_views = views.data()
    grades = new_row(boards.count, cnp.NPY_UINT8)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_grade_from(
            boards.grid, boards.count, boards.data(), first_cells, start_count, first_views, total,
            bytes_of(grades), &boards.fault, &call.host)
    if code == capi.MS_ERROR_VIEW and not call.stopped:
        refuse_position(code, boards, views, boards.fault)
    boards.finish(call, code, None, start)
    return grades


def is_solvable(board, start=None, *, view=None, total=True, threads=1, geometry=None):
    """Return whether a board or a bool mask can be cleared without a guess.

    The arguments are those of `grade`. A stack of boards gives a bool array.

    >>> ms.is_solvable([[9, 1, 0], [1, 1, 0]], (0, 2))  # the last two cells are a 50/50
    False
    """
    stack = boards_to_clear(board, start, view, geometry)
    cdef bint with_total = as_switch(total, "total")
    if view is not None or not with_total:
        grades = grades_of(stack, start, view, with_total, threads)
        return grades < <int>capi.MS_GUESS if stack.many else bytes_of(grades)[0] < capi.MS_GUESS
    starts = stack.starts(start)
    solvable = new_row(stack.count, cnp.NPY_BOOL)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_is_solvable(
            stack.grid, stack.count, stack.data(), <ms_cell *>bytes_of(starts), starts.shape[0],
            <capi.ms_bool *>bytes_of(solvable), &stack.fault, &call.host)
    stack.finish(call, code, None, start)
    return solvable if stack.many else bytes_of(solvable)[0] == 1


def grade(board, start=None, *, view=None, total=True, threads=1, geometry=None):
    """Return the `Difficulty` of a board or a bool mask: that of the hardest step that it needs.

    Play begins either at the cell `start`, or with the open cells of `view`. With `total=False`
    the player is not told the total of mines. A stack of boards gives a uint8 array. It takes one
    start for all, or a start or a view for each board.

    >>> board = ms.generate(9, 9, 10, seed=1, start=(4, 4), difficulty="medium")
    >>> ms.grade(board, (4, 4))
    <Difficulty.MEDIUM: 2>
    """
    stack = boards_to_clear(board, start, view, geometry)
    grades = grades_of(stack, start, view, as_switch(total, "total"), threads)
    return grades if stack.many else Difficulty(bytes_of(grades)[0])
