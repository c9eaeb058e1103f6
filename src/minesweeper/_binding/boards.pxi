# Making and measuring boards.

def place_mines(rows=None, cols=None, mines=None, *, seed=None, index=0, start=None,
                first_click="safe", geometry=None):
    """Return the mines of a board as a bool mask. The arguments are those of `generate`.

    >>> mask = ms.place_mines(9, 9, 10, seed=1)
    >>> np.array_equal(mask, ms.generate(9, 9, 10, seed=1) == ms.MINE)
    True
    """
    cdef capi.ms_options options
    cdef capi.ms_cell cell
    read_level(&options, rows, cols, mines, geometry)
    read_deal(&options, seed, index, first_click, False, None)
    first = checked_start(&cell, start, &options, mines, None)
    mask = new_grids(ONE_GRID, options.rows, options.cols, cnp.NPY_BOOL)
    if options.rows * options.cols <= SHORT_CALL_CELLS:
        check(capi.ms_place_mines(&options, first, bytes_of(mask), NULL))
        return ruled(mask, geometry)
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_place_mines(&options, first, bytes_of(mask), &call.host)
    call.finish(code)
    return ruled(mask, geometry)


def count_neighbors(mask, *, out=None, geometry=None):
    """Turn a 0/1 mask of mines into a board, or a stack of masks into a stack of boards.

    >>> ms.count_neighbors([[1, 0, 0], [0, 0, 0]]).tolist()
    [[9, 1, 0], [1, 1, 0]]
    """
    if geometry is None and not is_plain(mask):
        geometry = geometry_of(mask=mask)
    check_rules_of_out(out, as_geometry(geometry))
    boards = counted(mask, out, geometry)
    return ruled_result(boards, out, geometry)


def generate(rows=None, cols=None, mines=None, *, seed=None, index=0, start=None,
             first_click="safe", no_guess=False, count=None, out=None, threads=1, geometry=None,
             difficulty=None):
    """Return a board: a uint8 array that holds `MINE` or a number for each cell.

    - `rows`, `cols`, `mines`: give all three, or none for `BEGINNER`.
    - `seed`, `index`: a seed names a series of boards, and the index picks one. Both are from 0 to
      `2**64 - 1`. Without a seed, a random one is drawn.
    - `start`: the (row, col) of the first click. Without it no cell is protected, and "opening",
      `no_guess` and `difficulty` are errors.
    - `first_click`: "safe" keeps mines off the start, "opening" also keeps them off its neighbours,
      and "any" protects nothing.
    - `no_guess`: deal a board that logic alone can clear from the start. It implies "opening".
    - `difficulty`: deal a no-guess board of this `Difficulty`. Give the member, its number or its
      name in lower case, or a pair (lowest, highest). `GUESS` is not allowed.
    - `count`: return a stack of this many boards, from `index` on. `mines` and `start` may then
      have an entry for each board.
    - `out`: a uint8 array to fill, of exactly the result's shape.

    If no board is found for `no_guess` or `difficulty`, it raises `TooHardError`.

    >>> ms.generate(*ms.EXPERT, seed=1, start=(8, 15), count=100).shape
    (100, 16, 30)
    """
    if count is not None and (is_sequence(mines) or is_many_cells(start)):
        return generate_each(rows, cols, mines, seed, index, start, first_click, no_guess, count,
                             out, threads, geometry, difficulty)
    cdef capi.ms_options options
    cdef capi.ms_cell cell
    read_level(&options, rows, cols, mines, geometry)
    read_deal(&options, seed, index, first_click, no_guess, difficulty)
    first = checked_start(&cell, start, &options, mines, difficulty)
    cdef Py_ssize_t total = 1 if count is None else as_integer(count, "count", 0, PY_SSIZE_T_MAX)
    cdef int most_threads = as_threads(threads)
    check_rules_of_out(out, geometry)
    boards = result_grids(out, ONE_GRID if count is None else total, options.rows, options.cols)
    if total * options.rows * options.cols <= SHORT_CALL_CELLS and not msi_is_puzzle(&options):
        check(capi.ms_generate(&options, first, total, bytes_of(boards), NULL))
        return ruled_result(boards, out, geometry)
    cdef LongCall call = long_call(most_threads)
    with nogil:
        code = capi.ms_generate(&options, first, total, bytes_of(boards), &call.host)
    call.finish_dealing(code, &options, first)
    return ruled_result(boards, out, geometry)


cdef bint is_many_cells(value) except -1:
    if not is_sequence(value):
        return False
    if hasattr(value, "ndim"):
        return value.ndim > 1
    return len(value) > 0 and is_sequence(value[0])


cdef object generate_each(rows, cols, mines, seed, index, start, first_click, no_guess, count, out,
                          threads, geometry, difficulty):
    """`generate`, where the boards differ in their mines or their starts."""
    cdef capi.ms_options options
    cdef capi.ms_cell cell
    read_level(&options, rows, cols, 0 if is_sequence(mines) else mines, geometry)
    read_deal(&options, seed, index, first_click, no_guess, difficulty)
    cdef Py_ssize_t total = as_integer(count, "count", 0, PY_SSIZE_T_MAX)
    if mines is None:
        mines = options.mines
    counts = mine_counts(mines, total)

    cdef bint many_starts = is_many_cells(start)
    cdef const ms_cell *starts
    cdef size_t start_count
    if many_starts:
        cells = cell_each(start, "start", total)
        starts, start_count = <ms_cell *>bytes_of(cells), total
        options.mines = 0  # so that this checks only what all the boards share
        flaw = msi_flaw_of_game_options(&options)
        if flaw.kind != MSI_FLAWLESS:
            refuse_options(flaw, &options, NULL, 0, difficulty)
    else:
        starts = checked_start(&cell, start, &options, 0, difficulty)
        start_count = starts != NULL

    cdef LongCall call = long_call(as_threads(threads))
    check_rules_of_out(out, geometry)
    boards = result_grids(out, total, options.rows, options.cols)
    cdef size_t mine_count = len(counts), fault = total
    with nogil:
        code = capi.ms_generate_each(&options, total, <int32_t *>bytes_of(counts), mine_count,
                                     starts, start_count, bytes_of(boards), &fault, &call.host)
    if code == capi.MS_OK or fault >= <size_t>total:
        call.finish(code)
        return ruled_result(boards, out, geometry)

    # The board at fault gets the error that a call for it alone would.
    options.mines = counts[fault if mine_count > 1 else 0]
    options.index += fault
    if many_starts:
        start = np.asarray(start)[fault].tolist()
    try:
        starts = checked_start(&cell, start, &options, mines_at(mines, fault), difficulty)
        call.finish_dealing(code, &options, starts)
    except (ValueError, IndexError, TooHardError) as error:
        raise type(error)(f"board {fault}: {error}") from None


def metrics(board, *, view=None, threads=1, geometry=None):
    """Return the `Metrics` of a board or a bool mask: its 3BV, openings and islands.

    With a `view`, only what is still to be cleared counts. For a stack, each field is an int32
    array. A `SAFE` cell counts as a number other than 0.

    >>> ms.metrics([[9, 1, 0, 0], [1, 1, 0, 0]])
    Metrics(bbbv=2, openings=1, islands=1)
    """
    geometry = geometry_for(geometry, board, view)
    stack = board_stack(board, "board", geometry)
    cdef Stack shown = None if view is None else view_stack(view, "view", geometry)
    cdef const uint8_t *views = NULL if shown is None else shown.data()
    if shown is not None:
        check_shape(shown, np.shape(stack.cells))
    cdef int most_threads = as_threads(threads)
    cdef capi.ms_metrics one
    cdef capi.ms_metrics *found = &one
    cdef LongCall call = None
    if stack.many:
        table = np.empty((stack.count, 3), np.int32)
        found = <capi.ms_metrics *>bytes_of(table)
    if stack.is_short():
        code = capi.ms_stack_measure(stack.grid, stack.count, stack.data(), views, found,
                                     &stack.fault, NULL)
    else:
        call = long_call(most_threads)
        with nogil:
            code = capi.ms_stack_measure(stack.grid, stack.count, stack.data(), views, found,
                                         &stack.fault, &call.host)
    if code == capi.MS_ERROR_VIEW:
        refuse_position(code, stack, shown, stack.fault)
    stack.finish(call, code)
    return Metrics(*table.T) if stack.many else Metrics(one.bbbv, one.openings, one.islands)
