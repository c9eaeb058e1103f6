# Making and measuring boards.

def place_mines(rows=None, cols=None, mines=None, *, seed=None, index=0, start=None,
                first_click="safe", geometry=None):
    """Return a bool mask of the mines on the board that `generate` gives for these arguments."""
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
    """Turn a 0/1 mask of mines, (rows, cols) or (n, rows, cols), into a board or boards."""
    if geometry is None and not is_plain(mask):
        geometry = geometry_of(mask=mask)
    check_rules_of_out(out, as_geometry(geometry))
    boards = counted(mask, out, geometry)
    return ruled_result(boards, out, geometry)


def generate(rows=None, cols=None, mines=None, *, seed=None, index=0, start=None,
             first_click="safe", no_guess=False, count=None, out=None, threads=1, geometry=None,
             difficulty=None):
    """Return the board of a seed and an index, or the `count` boards from that index on.

    `start` is the first cell to be opened, which `first_click` protects; without it nothing is
    protected. `no_guess` gives only boards that `is_solvable` from there, and implies "opening".
    So does `difficulty`, which gives boards of that `grade`, or of one in (lowest, highest).
    `out` is a uint8 array to fill, of exactly the result's shape. `threads` is an upper limit, and
    None means every core. With `count`, `mines` and `start` are each one for all the boards, or
    one for each.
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
    """Return the 3BV, the openings and the islands of a board or a bool mask.

    With a `view`, they are of what is still to be cleared in it. For a stack of boards each
    field is an int32 array.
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
