# The solver. It sees a view and the total of mines; a flag counts as hidden.

cdef int32_t as_total(mines, cnp.ndarray view) except -1:
    return <int32_t>as_integer(mines, "mines", 0, cnp.PyArray_SIZE(view))


cdef int finish(LongCall call, int code, cnp.ndarray view, int32_t mines) except -1:
    if code == capi.MS_ERROR_VIEW:
        check_codes(view, "view", capi.MS_FLAG)
    if code == capi.MS_ERROR_CONTRADICTION:
        raise ValueError(f"no board fits the numbers in view with mines={mines}")
    return call.finish(code)


def probabilities(view, mines):
    """Return each cell's exact chance of holding a mine: 0.0 or 1.0 only where that is certain.

    `mines` is the total on the board. Raises `TooHardError` at the solver's work limit.
    """
    grid = as_view(view, "view")
    cdef int32_t total = as_total(mines, grid)
    risks = new_grids(ONE_GRID, rows_of(grid), cols_of(grid), cnp.NPY_FLOAT64)
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_probabilities(rows_of(grid), cols_of(grid), bytes_of(grid), total,
                                     <double *>bytes_of(risks), &call.host)
    finish(call, code, grid, total)
    return risks


def hint(view, mines):
    """Return the best cell to open as (row, col, risk), or None if there is nothing to open.

    It is a safe cell whenever one is certain, and unflagged if it can be; otherwise unflag it.
    A guess is chosen to win the game, so it is not always the cell of lowest risk.
    """
    grid = as_view(view, "view")
    cdef int32_t total = as_total(mines, grid)
    cdef capi.ms_cell cell
    cdef double risk
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_hint(rows_of(grid), cols_of(grid), bytes_of(grid), total, &cell, &risk,
                            &call.host)
    return Hint(cell.row, cell.col, risk) if finish(call, code, grid, total) else None


def sample_boards(view, mines, *, count=None, seed=None):
    """Return a board, or `count` of them, each drawn evenly from those that fit the view."""
    grid = as_view(view, "view")
    cdef int32_t total = as_total(mines, grid)
    cdef Py_ssize_t wanted = 1 if count is None else as_integer(count, "count", 0, PY_SSIZE_T_MAX)
    cdef uint64_t key = as_seed(seed)
    boards = new_grids(ONE_GRID if count is None else wanted, rows_of(grid), cols_of(grid),
                       cnp.NPY_UINT8)
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_sample_boards(rows_of(grid), cols_of(grid), bytes_of(grid), total, key,
                                     wanted, bytes_of(boards), &call.host)
    finish(call, code, grid, total)
    return boards


def is_solvable(board, start):
    """Return whether opening only certainly safe cells, from `start`, clears a board or a mask."""
    grid = as_board(board)
    cdef capi.ms_cell cell
    read_cell(&cell, start, "start", rows_of(grid), cols_of(grid))
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_is_solvable(rows_of(grid), cols_of(grid), bytes_of(grid), cell, &call.host)
    if code == capi.MS_ERROR_BOARD:
        explain_board(grid)
    return call.finish(code) == 1


def check_simulation(rows, cols, mines, games, seed, index, first_click, threads):
    """The same arguments, checked and made plain, with the seed drawn."""
    cdef capi.ms_options options
    read_game_options(&options, rows, cols, mines, seed, index, first_click, "cascade", False)
    as_threads(threads)
    games = as_integer(games, "games", 1, PY_SSIZE_T_MAX)
    return (options.rows, options.cols, options.mines), games, options.seed, options.index


def count_wins(level, games, seed, index, first_click, threads):
    """How many of the games from `index` on the player wins."""
    cdef capi.ms_options options
    rows, cols, mines = level
    read_game_options(&options, rows, cols, mines, seed, index, first_click, "cascade", False)
    cdef size_t total = games, wins = 0
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_simulate(&options, total, &wins, &call.host)
    call.finish(code)
    return wins
