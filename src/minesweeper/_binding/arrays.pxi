# Checks and allocation of arrays, through the NumPy C API: memoryviews cost five times as much.

cdef enum:
    ONE_GRID = -1  # as a count: the shape (rows, cols), with no leading axis


cdef inline uint8_t *bytes_of(cnp.ndarray array) noexcept nogil:
    return <uint8_t *>cnp.PyArray_DATA(array)


cdef inline int32_t rows_of(cnp.ndarray grids) noexcept nogil:
    return <int32_t>cnp.PyArray_DIM(grids, cnp.PyArray_NDIM(grids) - 2)


cdef inline int32_t cols_of(cnp.ndarray grids) noexcept nogil:
    return <int32_t>cnp.PyArray_DIM(grids, cnp.PyArray_NDIM(grids) - 1)


cdef cnp.ndarray new_grids(Py_ssize_t count, int32_t rows, int32_t cols, int dtype):
    cdef cnp.npy_intp[3] shape = [count, rows, cols]
    cdef bint single = count == ONE_GRID
    if not single and count > PY_SSIZE_T_MAX // rows // cols:
        raise MemoryError(f"{count} boards of {rows}x{cols} cannot fit in memory")
    return cnp.PyArray_SimpleNew(3 - single, &shape[single], dtype)


cdef cnp.ndarray new_row(cnp.npy_intp count, int dtype):
    return cnp.PyArray_EMPTY(1, &count, dtype, 0)


cdef cnp.ndarray checked_output(out, str name, tuple shape, tuple dtypes):
    """An array that the engine can write as it is."""
    if not cnp.PyArray_Check(out) or out.dtype not in dtypes:
        got = f"an array of {out.dtype}" if cnp.PyArray_Check(out) else type(out).__name__
        raise TypeError(f"{name} must be a {' or '.join(map(str, dtypes))} array, not {got}")
    if out.shape != shape:
        raise ValueError(f"{name} must have shape {shape}, got {out.shape}")
    if not cnp.PyArray_ISCARRAY(out):
        flaw = "strided" if out.flags.writeable else "read-only"
        raise ValueError(f"{name} must be C-contiguous and writable, got a {flaw} array")
    return out


cdef cnp.ndarray output_grids(out, str name, Py_ssize_t count, int32_t rows, int32_t cols):
    cdef bint single = count == ONE_GRID
    if (cnp.PyArray_Check(out) and cnp.PyArray_TYPE(out) == cnp.NPY_UINT8
            and cnp.PyArray_ISCARRAY(out) and cnp.PyArray_NDIM(out) == 3 - single
            and rows == cnp.PyArray_DIM(out, 1 - single)
            and cols == cnp.PyArray_DIM(out, 2 - single)
            and (single or count == cnp.PyArray_DIM(out, 0))):
        return out  # without the tuples, which would cost more than a move
    return checked_output(out, name, (count, rows, cols)[single:], (np.dtype(np.uint8),))


cdef cnp.ndarray result_grids(out, Py_ssize_t count, int32_t rows, int32_t cols):
    if out is None:
        return new_grids(count, rows, cols, cnp.NPY_UINT8)
    return output_grids(out, "out", count, rows, cols)


cdef cnp.ndarray live_grids(owner, const uint8_t *cells, Py_ssize_t count, int32_t rows,
                            int32_t cols):
    """A read-only array on memory that `owner` keeps alive."""
    cdef cnp.npy_intp[3] shape = [count, rows, cols]
    cdef bint single = count == ONE_GRID
    cdef cnp.ndarray grids = cnp.PyArray_SimpleNewFromData(
        3 - single, &shape[single], cnp.NPY_UINT8, <void *>cells)
    cnp.PyArray_CLEARFLAGS(grids, cnp.NPY_ARRAY_WRITEABLE)
    cnp.set_array_base(grids, owner)
    return grids


cdef object copied_grid(const uint8_t *cells, int32_t rows, int32_t cols):
    if cells == NULL:
        return None
    grid = new_grids(ONE_GRID, rows, cols, cnp.NPY_UINT8)
    memcpy(bytes_of(grid), cells, rows * cols)
    return grid


cdef int refuse_masked_array(value, str name) except -1:
    """NumPy would drop the mask, and so show what it was meant to hide."""
    for kind in set(map(type, value)) if isinstance(value, (list, tuple)) else [type(value)]:
        if hasattr(kind, "filled"):  # naming numpy.ma would import it
            raise TypeError(f"{name} must not be a masked array: say what the masked cells are, "
                            "as in .filled(HIDDEN)")
    return 0


cdef cnp.ndarray as_integers(value, str name):
    """Any array-like of integers or bools."""
    cdef cnp.ndarray array
    if not cnp.PyArray_CheckExact(value):
        refuse_masked_array(value, name)
    try:
        array = value if cnp.PyArray_CheckExact(value) else np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name} must be a rectangular array: {error}") from None
    if cnp.PyArray_ISINTEGER(array) or cnp.PyArray_ISBOOL(array):
        return array
    if array.size == 0:  # NumPy takes an empty list for floats
        return np.empty_like(array, np.uint8)
    got = f"an array of {array.dtype}" if array.ndim else f"{type(value).__name__} {shown(value)}"
    raise TypeError(f"{name} must be an array of integers, not {got}")


cdef tuple first_cell(wrong):
    return tuple(map(int, np.unravel_index(wrong.argmax(), np.shape(wrong))))


cdef int check_codes(cnp.ndarray grids, str name, int highest) except -1:
    if grids.size and not 0 <= grids.min() <= grids.max() <= highest:
        cell = first_cell((grids < 0) | (grids > highest))
        is_hole = grids[cell] == capi.MS_VOID and highest > 1
        raise ValueError(f"{name} must hold codes from 0 to {highest}, got {grids[cell]} at {cell}"
                         + ": that is VOID, a hole, which needs a geometry" * bool(is_hole))
    return 0


cdef cnp.ndarray shaped_grids(value, str name, bint many):
    cdef cnp.ndarray array = as_integers(value, name)
    if not 2 <= array.ndim <= 2 + many:
        allowed = "(rows, cols) or (n, rows, cols)" if many else "(rows, cols)"
        raise ValueError(f"{name} must have shape {allowed}, got {np.shape(array)}")
    if not 0 < array.shape[array.ndim - 2] * array.shape[array.ndim - 1] <= capi.MS_MAX_CELLS:
        raise ValueError(f"{name} must have from 1 to 2**30 cells, got shape {np.shape(array)}")
    return array


cdef cnp.ndarray as_bytes(cnp.ndarray array):
    """C-contiguous uint8 or bool. What a byte cannot hold becomes 255, which is no code."""
    if cnp.PyArray_TYPE(array) == cnp.NPY_UINT8 or cnp.PyArray_ISBOOL(array):
        return cnp.PyArray_GETCONTIGUOUS(array)
    narrowed = array.astype(np.uint8, order="C")
    if array.size and not 0 <= array.min() <= int(array.max()) <= 255:
        narrowed[narrowed != array] = 255
    return narrowed


cdef cnp.ndarray as_grids(value, str name, int highest, bint many, geometry=None):
    """Only wider types are checked here; the engine checks bytes."""
    array = shaped_grids(value, name, many)
    grid_of(array, name, geometry)
    if cnp.PyArray_TYPE(array) != cnp.NPY_UINT8 and not cnp.PyArray_ISBOOL(array):
        check_cells(array, name, highest, geometry)
    return as_bytes(array)


cdef cnp.ndarray as_mask(value, str name, tuple shape):
    """Contiguous bools of 0 and 1, in this shape or in that of its last two axes."""
    mask = as_integers(value, name)
    if np.shape(mask) not in (shape, shape[-2:]):
        raise ValueError(f"{name} must have shape {shape}, got {np.shape(mask)}")
    if cnp.PyArray_ISBOOL(mask):
        mask = mask.view(np.uint8)
    else:
        check_codes(mask, name, 1)
    return np.ascontiguousarray(np.broadcast_to(mask != 0, shape))


cdef cnp.ndarray not_bool(cnp.ndarray views, str name):
    if cnp.PyArray_ISBOOL(views):
        raise TypeError(f"{name} must be an array of cell codes, not of bool")
    return views


cdef cnp.ndarray as_view(value, str name, geometry):
    return not_bool(as_grids(value, name, capi.MS_FLAG, False, geometry), name)


cdef cnp.ndarray as_board(value, geometry):
    board = as_grids(value, "board", capi.MS_MINE, False, geometry)
    return counted(board, None, geometry) if cnp.PyArray_ISBOOL(board) else board


cdef cnp.ndarray one_each(value, str name, Py_ssize_t size):
    cdef cnp.ndarray array = as_integers(value, name)
    if array.ndim != 1 or array.shape[0] != size:
        raise ValueError(f"{name} must have shape ({size},), got {np.shape(array)}")
    return array


cdef int explain_board(cnp.ndarray board, geometry) except -1:
    """Raises a ValueError that names the first wrong cell, if there is one."""
    check_cells(board, "board", capi.MS_MINE, geometry)
    right = counted(board == <int>capi.MS_MINE, None, geometry)
    if (board != right).any():
        cell = first_cell(board != right)
        raise ValueError(f"board has {board[cell]} at {cell}, where its mines (code 9) make "
                         f"{right[cell]}; a mask of mines must have dtype bool")
    return 0


cdef int explain_view(cnp.ndarray view, cnp.ndarray board, geometry) except -1:
    """As `explain_board`, for a view of that board."""
    check_cells(view, "view", capi.MS_FLAG, geometry)
    wrong = (view <= <int>capi.MS_MINE) & (view != board)
    if wrong.any():
        cell = first_cell(wrong)
        raise ValueError(f"view shows {view[cell]} at {cell}, where the board has {board[cell]}")
    return 0


cdef cnp.ndarray counted(cnp.ndarray masks, out, geometry):
    cdef Py_ssize_t count = masks.shape[0] if masks.ndim == 3 else ONE_GRID
    cdef ms_grid grid = grid_of(masks, "mask", geometry)
    boards = result_grids(out, count, grid.rows, grid.cols)
    if out is not None and np.may_share_memory(masks, boards):
        masks = masks.copy()
    cdef size_t total = 1 if count == ONE_GRID else count
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_stack_count_neighbors(grid, total, bytes_of(masks), bytes_of(boards), NULL,
                                             &call.host)
    if code == capi.MS_ERROR_BOARD:
        if cnp.PyArray_ISBOOL(masks) and masks.view(np.uint8).max() > 1:
            return counted(masks.view(np.uint8) != 0, boards, geometry)  # true, to NumPy
        check_codes(masks, "mask", 1)
        if geometry is not None and geometry.holes is not None:
            raise ValueError(f"mask has a mine at {first_cell(masks & geometry.holes)}, where its "
                             "geometry has a hole")
    call.finish(code)
    return boards


def checked_cells(cells, geometry=None):
    """A board or a view as uint8, with every code known."""
    grid = as_view(cells, "cells", geometry)
    check_cells(grid, "cells", capi.MS_FLAG, geometry)
    return grid


def checked_board(board, geometry=None, view=None):
    """A board or a bool mask as a board, with every number right, and any view one of it."""
    grid = as_board(board, geometry)
    explain_board(grid, geometry)
    if view is not None:
        if np.shape(view) != np.shape(grid):
            raise ValueError(f"board must have shape {np.shape(view)}, got {np.shape(grid)}")
        explain_view(view, grid, geometry)
    return grid
