# Views that belong to the caller: moves in them, and their planes.

def reveal(board, view, row, col, *, geometry=None):
    """Open a cell in `view`, with its cascade. Return the safe cells opened, or -1 for a mine.

    `view` is a uint8 array of the board's shape, and is written in place. An open or flagged cell
    gives 0. A stack takes n rows and n cols, and gives an int32 array.

    It checks only what it opens: a mask of integers, or a cascade that meets a mine, is a
    ValueError. After any error no view has changed.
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
    """Return a view as (11, rows, cols), or a stack as (n, 11, rows, cols): plane k marks code k.

    A flag is on the plane of `HIDDEN`, and a hole or `SAFE` on none. `out` is an array to fill,
    of exactly this shape and dtype.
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
