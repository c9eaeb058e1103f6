# Arguments that are one grid or a stack of them. The engine finds the first grid at fault, and the
# checks of a single call then say what is wrong with it.

from libc.stdint cimport INT32_MAX


@cython.final
@cython.no_gc
cdef class Stack:
    cdef str name
    cdef cnp.ndarray given, cells
    cdef ms_grid grid
    cdef object geometry
    cdef bint many
    cdef bint has_safe_mask  # `sample_boards` was told to keep some cells free of mines
    cdef size_t count, fault
    cdef Py_ssize_t axis  # the count, or ONE_GRID

    cdef inline uint8_t *data(self) noexcept nogil:
        return bytes_of(self.cells)

    cdef inline bint is_short(self) noexcept:
        return cnp.PyArray_SIZE(self.cells) <= SHORT_CALL_CELLS

    cdef object at_fault(self, values, int ndim):
        """The value for the grid at fault, from one of `ndim` dimensions or one for each grid."""
        return values[self.fault] if self.many and np.ndim(values) > ndim else values

    cdef int finish(self, LongCall call, int code, mines=None, start=None) except -1:
        if call is not None and call.stopped:
            return call.finish(code)
        if code >= 0 or code == capi.MS_ERROR_MEMORY or self.fault >= self.count:
            return check(code)
        try:
            self.explain(code, self.at_fault(self.given, 2), self.at_fault(mines, 0),
                         self.at_fault(start, 1))
        except (ValueError, IndexError, TooHardError) as error:
            if self.many:
                raise type(error)(f"{self.name}[{self.fault}]: {error}") from None
            raise
        return 0

    cdef int explain(self, int code, cnp.ndarray grid, mines, start) except -1:
        cdef ms_cell cell
        if code == capi.MS_ERROR_VIEW:
            check_cells(grid, "view", capi.MS_FLAG, self.geometry)
        elif code == capi.MS_ERROR_BOARD:
            explain_board(grid, self.geometry)
        elif code == capi.MS_ERROR_MINES:
            as_integer(int(mines), "mines", 0, msi_playable(self.grid))
        elif code == capi.MS_ERROR_CELL:
            read_start(&cell, [int(part) for part in start], self.grid.rows, self.grid.cols,
                       self.geometry)
        elif code == capi.MS_ERROR_CONTRADICTION:
            explain_contradiction(self.grid, as_bytes(grid), mines)
            also = " and none where safe is true" if self.has_safe_mask else ""
            raise ValueError(f"no board fits the numbers in view with mines={mines}{also}")
        return check(code)

    cdef cnp.ndarray totals(self, mines):
        """One total or one for each view, as int32."""
        cdef cnp.ndarray total
        if self.many and np.ndim(mines):
            return as_int32(one_each(mines, "mines", self.count), "mines")
        total = new_row(1, cnp.NPY_INT32)
        (<int32_t *>bytes_of(total))[0] = <int32_t>as_integer(mines, "mines", 0,
                                                              msi_playable(self.grid))
        return total

    cdef cnp.ndarray starts(self, start):
        """One cell or one for each board, as an (n, 2) array of int32."""
        cdef ms_cell cell
        if self.many and np.ndim(start) > 1:
            cells = as_integers(start, "start")
            if np.shape(cells) != (self.count, 2):
                raise ValueError(f"start must be a (row, col) pair or have shape "
                                 f"({self.count}, 2), got {np.shape(cells)}")
            return as_int32(cells, "start")
        read_start(&cell, start, self.grid.rows, self.grid.cols, self.geometry)
        return np.array([(cell.row, cell.col)], np.int32)


cdef Stack stack_of(value, str name, geometry):
    cdef Stack stack = Stack.__new__(Stack)
    stack.name = name
    stack.given = shaped_grids(value, name, True)
    stack.cells = as_bytes(stack.given)
    stack.grid, stack.geometry = grid_of(stack.cells, name, geometry), geometry
    stack.many = stack.cells.ndim == 3
    stack.count = stack.cells.shape[0] if stack.many else 1
    stack.axis = <Py_ssize_t>stack.count if stack.many else ONE_GRID
    return stack


cdef Stack view_stack(value, str name, geometry):
    stack = stack_of(value, name, geometry)
    not_bool(stack.cells, name)
    return stack


cdef Stack board_stack(value, str name, geometry):
    stack = stack_of(value, name, geometry)
    if cnp.PyArray_ISBOOL(stack.cells):
        stack.given = stack.cells = counted(stack.cells, None, geometry)
    return stack


cdef cnp.ndarray as_int32(cnp.ndarray numbers, str name):
    """What an int32 cannot hold becomes -1, which is out of every range."""
    if cnp.PyArray_ISBOOL(numbers):
        raise TypeError(f"{name} must be an array of integers, not of bool")
    narrowed = numbers.astype(np.int32, order="C")  # a copy, since the input is not ours to write
    if numbers.size and not 0 <= numbers.min() <= int(numbers.max()) <= INT32_MAX:
        narrowed[narrowed != numbers] = -1
    return narrowed
