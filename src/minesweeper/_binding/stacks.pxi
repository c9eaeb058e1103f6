# Arguments that are one grid or a stack of them. When the engine refuses one, it names the first
# grid at fault, and then the first cell at fault in that grid.

cdef enum Holding:
    MASKS
    BOARDS
    VIEWS


@cython.final
@cython.no_gc
cdef class Stack:
    cdef str name
    cdef Holding holding
    cdef cnp.ndarray given  # as the user wrote it, for messages
    cdef cnp.ndarray cells  # as contiguous bytes, for the engine
    cdef ms_grid grid
    cdef object geometry
    cdef bint many  # it has a leading axis
    cdef bint has_safe_mask  # `sample_boards` was told to keep some cells free of mines
    cdef size_t count
    cdef size_t fault  # the engine writes here which grid it refuses
    cdef Py_ssize_t axis  # the count, or ONE_GRID

    cdef inline uint8_t *data(self) noexcept nogil:
        return bytes_of(self.cells)

    cdef inline bint is_short(self) noexcept:
        return cnp.PyArray_SIZE(self.cells) <= SHORT_CALL_CELLS

    cdef const uint8_t *grid_at(self, size_t index) noexcept:
        """One grid serves for every index."""
        return self.data() + (index if self.many else 0) * self.grid.rows * self.grid.cols

    cdef int finish(self, LongCall call, int code, mines=None, start=None) except -1:
        """Raises the error of a call on this stack, if it has one."""
        if call is not None and call.stopped:
            return call.finish(code)
        if code >= 0 or code == capi.MS_ERROR_MEMORY or self.fault >= self.count:
            return check(code)
        if self.many and np.ndim(mines) > 0:
            mines = mines[self.fault]
        if self.many and np.ndim(start) > 1:
            start = [int(part) for part in start[self.fault]]
        try:
            return self.refuse(code, mines, start)
        except (ValueError, IndexError, TooHardError) as error:
            if self.many:
                raise type(error)(f"{self.name}[{self.fault}]: {error}") from None
            raise

    cdef int refuse(self, int code, mines, start) except -1:
        cdef ms_cell cell
        if code in (capi.MS_ERROR_VIEW, capi.MS_ERROR_BOARD):
            self.check_grid(self.fault, NULL)
        elif code == capi.MS_ERROR_MINES:
            raise ValueError(f"mines must be from 0 to {msi_playable(self.grid)}, got {mines}")
        elif code == capi.MS_ERROR_CELL:
            read_cell(&cell, start, "start", self.grid.rows, self.grid.cols)
            refuse_hole(cell)
        elif code == capi.MS_ERROR_CONTRADICTION:
            explain_contradiction(self.grid, self.grid_at(self.fault), mines)
            also = " and none where safe is true" if self.has_safe_mask else ""
            raise ValueError(f"no board fits the numbers in view with mines={mines}{also}")
        return check(code)

    cdef int check_grid(self, size_t index, const uint8_t *board) except -1:
        """Raises at the first wrong cell of one grid, if there is one. A view may have a board."""
        if self.holding == MASKS:
            flaw = msi_flaw_of_mask(self.grid, self.grid_at(index))
        elif self.holding == BOARDS:
            flaw = msi_flaw_of_board(self.grid, self.grid_at(index))
        else:
            flaw = msi_flaw_of_view(self.grid, self.grid_at(index), board)
        if flaw.kind == MSI_FLAWLESS:
            return 0
        cell = divmod(flaw.cell, self.grid.cols)
        found = (self.given[index] if self.many else self.given)[cell]
        name = {"boards": "board", "views": "view"}.get(self.name, self.name)
        raise ValueError(flaw_in_words(flaw, name, cell, found))

    cdef cnp.ndarray totals(self, mines):
        """One total or one for each view, as int32. None is an unknown total."""
        if self.many and np.ndim(mines):
            totals = as_int32(one_each(mines, "mines", self.count), "mines")
            return np.maximum(totals, np.int32(-1))  # no wrong total may pass for MS_NO_TOTAL
        cdef int32_t total = capi.MS_NO_TOTAL
        if mines is not None:
            total = <int32_t>as_integer(mines, "mines", 0, msi_playable(self.grid))
        return copied(&total, 1, cnp.NPY_INT32)

    cdef cnp.ndarray starts(self, start):
        """One cell or one for each board, as an (n, 2) array of int32."""
        cdef ms_cell cell
        if self.many and np.ndim(start) > 1:
            return cell_each(start, "start", self.count)
        read_cell(&cell, start, "start", self.grid.rows, self.grid.cols)
        return np.array([(cell.row, cell.col)], np.int32)


cdef str flaw_in_words(msi_flaw flaw, str name, cell, found):
    if flaw.kind == MSI_HOLE_NOT_VOID:
        return f"{name} has {found} at {cell}, where its geometry has a hole (VOID)"
    if flaw.kind == MSI_VOID_NOT_HOLE:
        return f"{name} has {found} at {cell}, where its geometry has no hole"
    if flaw.kind == MSI_MINE_ON_HOLE:
        return f"{name} has a mine at {cell}, where its geometry has a hole"
    if flaw.kind == MSI_WRONG_NUMBER:
        return (f"{name} has {found} at {cell}, where its mines (code 9) make {flaw.expected}; "
                "a mask of mines must have dtype bool")
    if flaw.kind == MSI_VIEW_DIFFERS:
        return f"{name} shows {found} at {cell}, where the board has {flaw.expected}"
    codes = f"from 0 to {flaw.expected}" + (" or SAFE (13)" if flaw.expected > 1 else "")
    cause = f"{name} must hold codes {codes}, got {found} at {cell}"
    if found == capi.MS_VOID and flaw.expected > 1:
        return f"{cause}: that is VOID, a hole, which needs a geometry"
    return cause


cdef Stack stack_of(value, str name, Holding holding, geometry, bint many):
    """Its cells are not checked yet. `many` allows a leading axis."""
    cdef Stack stack = Stack.__new__(Stack)
    stack.name = name
    stack.holding = holding
    stack.given = shaped_grids(value, name, many)
    stack.cells = as_bytes(stack.given)
    stack.grid = grid_of(stack.cells, name, geometry)
    stack.geometry = geometry
    stack.many = stack.cells.ndim == 3
    stack.count = stack.cells.shape[0] if stack.many else 1
    stack.axis = <Py_ssize_t>stack.count if stack.many else ONE_GRID
    return stack


cdef Stack view_stack(value, str name, geometry, bint many=True):
    stack = stack_of(value, name, VIEWS, geometry, many)
    if cnp.PyArray_ISBOOL(stack.cells):
        raise TypeError(f"{name} must be an array of cell codes, not of bool")
    return stack


cdef Stack board_stack(value, str name, geometry, bint many=True):
    """A bool mask is counted first."""
    stack = stack_of(value, name, BOARDS, geometry, many)
    if cnp.PyArray_ISBOOL(stack.cells):
        stack.given = stack.cells = counted(stack.cells, None, geometry)
    return stack


cdef cnp.ndarray counted(value, out, geometry):
    """The boards of a mask or a stack of masks."""
    masks = stack_of(value, "mask", MASKS, geometry, True)
    boards = result_grids(out, masks.axis, masks.grid.rows, masks.grid.cols)
    if out is not None and np.may_share_memory(masks.cells, boards):
        masks.given = masks.cells = masks.cells.copy()
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_stack_count_neighbors(masks.grid, masks.count, masks.data(),
                                             bytes_of(boards), &masks.fault, &call.host)
    if code == capi.MS_ERROR_BOARD and cnp.PyArray_ISBOOL(masks.cells):
        raw = masks.cells.view(np.uint8)
        if raw.max() > 1:  # NumPy takes any byte but 0 for True
            return counted(raw != 0, boards, geometry)
    masks.finish(call, code)
    return boards


cdef int refuse_position(int code, Stack boards, Stack views, size_t index,
                         str wanted="at least one safe cell") except -1:
    """Raises if the engine refused one of these boards, its number of mines, or its view."""
    try:
        if code == capi.MS_ERROR_BOARD:
            boards.check_grid(index, NULL)
        elif code == capi.MS_ERROR_VIEW:
            views.check_grid(index, boards.grid_at(index))
        elif code == capi.MS_ERROR_MINES:
            board = boards.cells[index] if boards.many else boards.cells
            mines = np.count_nonzero(board == <int>capi.MS_MINE)
            raise ValueError(f"board must have {wanted}, got {mines} mines in {board.size} cells")
    except ValueError as error:
        if boards.many or (views is not None and views.many):
            raise ValueError(f"position {index}: {error}") from None
        raise
    return 0


cdef int check_shape(Stack stack, tuple shape) except -1:
    if np.shape(stack.cells) != shape:
        raise ValueError(f"{stack.name} must have shape {shape}, got {np.shape(stack.cells)}")
    return 0


cdef cnp.ndarray as_mask(value, str name, tuple shape):
    """Contiguous bools of 0 and 1, given in this shape or in that of its last two axes."""
    given = as_integers(value, name)
    if np.shape(given) not in (shape, shape[-2:]):
        raise ValueError(f"{name} must have shape {shape}, got {np.shape(given)}")
    if cnp.PyArray_ISBOOL(given):
        given = given.view(np.uint8)
    else:
        masks = stack_of(given, name, MASKS, None, True)
        for index in range(masks.count):
            masks.check_grid(index, NULL)
    return np.ascontiguousarray(np.broadcast_to(given != 0, shape))


def checked_cells(cells, geometry=None):
    """Return a board or a view as uint8, with every code known."""
    stack = view_stack(cells, "cells", geometry, False)
    stack.check_grid(0, NULL)
    return stack.cells


def checked_board(board, geometry=None, view=None):
    """Return a board or a bool mask as a board, with every number right, and any view one of it."""
    stack = board_stack(board, "board", geometry, False)
    stack.check_grid(0, NULL)
    if view is not None:
        check_shape(stack, np.shape(view))
        view_stack(view, "view", geometry, False).check_grid(0, stack.data())
    return stack.cells
