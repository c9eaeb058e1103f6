# The compiled part of `Geometry`, and the check of a grid's size against one.

cdef tuple PATTERNS = ("king", "cross", "knight", "hex")  # in the order of the engine's enum


cdef class CompiledGeometry:
    # `inspect.signature` reads what stands before the dashes.
    """CompiledGeometry(rows, cols, *, neighbors="king", wrap=False, holes=None)
--

A table of neighbours, and the arguments that it was built from."""

    cdef capi.ms_geometry *table
    cdef bint is_classic
    cdef readonly int32_t rows
    """The board's height."""
    cdef readonly int32_t cols
    """The board's width."""
    cdef readonly object neighbors
    """The rule: a name, a sorted tuple of (d_row, d_col), or a read-only table."""
    cdef readonly tuple wrap
    """Two bools: whether the rows wrap around, and whether the columns do."""
    cdef readonly object holes
    """A read-only bool mask, or None if there are no holes."""

    def __cinit__(self, rows, cols, *, neighbors="king", wrap=False, holes=None):
        cdef capi.ms_geometry_plan plan
        memset(&plan, 0, sizeof(plan))
        self.rows = plan.rows = <int32_t>as_integer(rows, "rows", 1, capi.MS_MAX_GEOMETRY_CELLS)
        self.cols = plan.cols = <int32_t>as_integer(cols, "cols", 1, capi.MS_MAX_GEOMETRY_CELLS)
        if <int64_t>self.rows * self.cols > capi.MS_MAX_GEOMETRY_CELLS:
            raise ValueError(f"a geometry has at most 2**24 cells, got {rows}x{cols}")
        sides = wrap if isinstance(wrap, (tuple, list)) and len(wrap) == 2 else (wrap, wrap)
        self.wrap = tuple([checked_switch(side, "wrap") for side in sides])
        plan.wrap_rows, plan.wrap_cols = self.wrap
        if holes is not None:
            holes = as_mask(holes, "holes", (self.rows, self.cols))
        if holes is not None and holes.any():
            self.holes = frozen(holes)
            plan.holes = bytes_of(self.holes)
        links = self.read_neighbors(&plan, neighbors)  # no-cython-lint: it keeps the memory
        self.is_classic = (plan.pattern == capi.MS_KING and not any(self.wrap)
                           and self.holes is None)
        cdef ms_cell cell
        cdef LongCall call = long_call()
        with nogil:
            code = capi.ms_geometry_new(&plan, &self.table, &cell, &call.host)
        explain_plan(code, &plan, (cell.row, cell.col))
        call.finish(code)

    def __dealloc__(self):
        capi.ms_geometry_free(self.table)

    cdef object read_neighbors(self, capi.ms_geometry_plan *plan, neighbors):
        if isinstance(neighbors, str):
            plan.pattern = <capi.ms_pattern>as_choice(neighbors, "neighbors", PATTERNS)
            self.neighbors = PATTERNS[plan.pattern]
            return None
        given = as_integers(neighbors, "neighbors")
        shape = (0, 2) if np.shape(given) == (0,) else np.shape(given)
        is_table = len(shape) == 3 and shape[:2] == (self.rows, self.cols)
        if cnp.PyArray_ISBOOL(given) or not (is_table or shape[1:] == (2,)):
            raise ValueError("neighbors must be a name, a list of (d_row, d_col), or a table of "
                             f"shape ({self.rows}, {self.cols}, k), got shape {shape}")
        links = given.astype(np.int32, order="C").reshape(shape)
        if is_table:
            links[links != given] = -2  # off every board
            self.neighbors = links = frozen(links)
            plan.pattern, plan.count = capi.MS_TABLE, shape[2]
            plan.table = <int32_t *>bytes_of(links)
            return links
        if (links.ravel() != given.ravel()).any():
            raise ValueError("each offset in neighbors must be smaller than 2**31")
        self.neighbors = tuple(sorted(set(map(tuple, links.tolist()))))
        links = np.array(self.neighbors, np.int32)
        plan.pattern, plan.count = capi.MS_OFFSETS, len(links)
        plan.offsets = <ms_cell *>bytes_of(links)
        return links

    def around(self, row, col):
        """Return a cell's neighbours, as ascending (row, col) pairs."""
        cdef ms_cell[<int>capi.MS_MAX_NEIGHBORS] cells
        count = capi.ms_geometry_around(
            self.table,
            ms_cell(as_coordinate(row, "row", self.rows), as_coordinate(col, "col", self.cols)),
            cells)
        return listed(cells, count)


cdef cnp.ndarray frozen(cnp.ndarray array):
    """A copy that cannot be made writable again."""
    return np.frombuffer(array.tobytes(), array.dtype).reshape(np.shape(array))


cdef int explain_plan(int code, const capi.ms_geometry_plan *plan, cell) except -1:
    if code == capi.MS_ERROR_SIZE:
        raise ValueError("holes must leave at least one cell")
    if code == capi.MS_ERROR_ARGUMENT:
        raise ValueError("wrap does not go with a table, which names every neighbour itself")
    if code == capi.MS_ERROR_CROWDED:
        raise ValueError(f"cell {cell} has more than eight neighbours")
    if code == capi.MS_ERROR_CELL:
        raise ValueError(f"cell {cell} has a neighbour that is off the board")
    if code == capi.MS_ERROR_ONE_WAY:
        why = ": if A is a neighbour of B, then B must be a neighbour of A"
        if plan.pattern == capi.MS_HEX:
            why = f": hexagons wrap only over an even number of rows, got {plan.rows}"
        raise ValueError(f"cell {cell} has a neighbour that is not mutual{why}")
    return 0


cdef CompiledGeometry as_geometry(value):
    if value is not None and not isinstance(value, CompiledGeometry):
        raise TypeError(f"geometry must be a Geometry or None, not {type(value).__name__}")
    return value


cdef ms_grid grid_of(cnp.ndarray grids, str name, geometry) except *:
    """The size of these grids, with a geometry that must have it too."""
    grid = capi.ms_default_grid(rows_of(grids), cols_of(grids))
    if geometry is None:
        return grid
    cdef CompiledGeometry own = as_geometry(geometry)
    if (grid.rows, grid.cols) != (own.rows, own.cols):
        raise ValueError(f"{name} must have its geometry's shape {(own.rows, own.cols)}, "
                         f"got {(grid.rows, grid.cols)}")
    grid.geometry = own.table
    return grid
