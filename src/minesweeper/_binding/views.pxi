# Views that belong to the caller: moves in them, and their planes.

def reveal(board, view, row, col, *, geometry=None):
    """Open a cell without a `Game`. Return how many safe cells opened, or -1 for a mine.

    The cell and its cascade are written into `view`, which must be a uint8 array of the board's
    shape. An open or flagged cell gives 0. A stack of n boards takes n views, n rows and n cols,
    and gives an int32 array.

    The board is checked only where it is opened. A mask of integers, or a cascade that meets a
    mine, is a ValueError. After any error, no view has changed.

    >>> view = np.full((1, 4), ms.HIDDEN, np.uint8)
    >>> ms.reveal([[9, 1, 0, 0]], view, 0, 3), view.tolist()
    (3, [[10, 1, 0, 0]])
    """
    geometry = geometry_for(geometry, board, view)
    if not is_plain(view):
        refuse_masked_array(view, "view")
    stack = board_stack(board, "board", geometry)
    cdef ms_grid grid = stack.grid
    cdef uint8_t *views = bytes_of(output_grids(view, "view", stack.axis, grid.rows, grid.cols))
    cdef ms_cell one_cell
    cdef int32_t one_opened
    cdef uint8_t one_hit
    cdef ms_cell *cells = &one_cell
    cdef int32_t *opened = &one_opened
    cdef uint8_t *hit = &one_hit
    cdef LongCall call = None
    if stack.many:
        pairs = np.column_stack([as_int32(one_each(row, "row", stack.count), "row"),
                                 as_int32(one_each(col, "col", stack.count), "col")])
        counts, mines = new_row(stack.count, cnp.NPY_INT32), new_row(stack.count, cnp.NPY_BOOL)
        cells, opened = <ms_cell *>bytes_of(pairs), <int32_t *>bytes_of(counts)
        hit = bytes_of(mines)
    else:
        one_cell = ms_cell(as_coordinate(row, "row", grid.rows),
                           as_coordinate(col, "col", grid.cols))
    if stack.is_short():
        code = capi.ms_stack_reveal(grid, stack.count, stack.data(), views, cells, opened,
                                    <capi.ms_bool *>hit, &stack.fault, NULL)
    else:
        call = long_call()
        with nogil:
            code = capi.ms_stack_reveal(grid, stack.count, stack.data(), views, cells, opened,
                                        <capi.ms_bool *>hit, &stack.fault, &call.host)
    if code == capi.MS_ERROR_CELL:
        as_coordinate(int(row[stack.fault]), f"row[{stack.fault}]", grid.rows)
        as_coordinate(int(col[stack.fault]), f"col[{stack.fault}]", grid.cols)
    stack.finish(call, code)
    if not stack.many:
        return -1 if one_hit else one_opened
    counts[mines] = -1
    return counts


cdef msi_item item_of(dtype) except *:
    """How planes of this dtype hold a one."""
    kind = np.dtype(dtype)
    if kind.kind not in "biuf" or kind.itemsize not in (1, 2, 4, 8) or not kind.isnative:
        raise TypeError(f"dtype must be a native bool, int or float of up to 64 bits, not {kind}")
    return msi_item(kind.itemsize, int.from_bytes(np.ones(1, kind).tobytes(), "little"))


def one_hot(view, *, dtype="float32", out=None, geometry=None):
    """Return a view as 11 planes for a neural network. Plane k is 1 where the view has code k.

    A flag is on the plane of `HIDDEN`. A hole or a `SAFE` cell is on no plane. A stack gives
    (n, 11, rows, cols). `out` is an array to fill, of exactly the result's shape and `dtype`.

    >>> planes = ms.one_hot([[1, ms.HIDDEN, ms.FLAG]])
    >>> planes.shape, planes[ms.HIDDEN].tolist()
    ((11, 1, 3), [[0.0, 1.0, 1.0]])
    """
    geometry = geometry_for(geometry, None, view)
    stack = view_stack(view, "view", geometry)
    cdef msi_item item = item_of(dtype)
    if geometry is not None:
        for index in range(stack.count):  # the engine's planes do not ask where the holes are
            stack.check_grid(index, NULL)
    shape = (*np.shape(stack.cells)[:-2], capi.MS_PLANES, stack.grid.rows, stack.grid.cols)
    cdef cnp.ndarray planes = (np.empty(shape, dtype) if out is None
                               else checked_output(out, "out", shape, (np.dtype(dtype),)))
    if out is not None and np.may_share_memory(planes, stack.cells):
        stack.cells = stack.cells.copy()
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_stack_one_hot(stack.grid, stack.count, stack.data(), &item.one, item.size,
                                     bytes_of(planes), &stack.fault, &call.host)
    stack.finish(call, code)
    return planes
