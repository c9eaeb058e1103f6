# The chance of winning by each move.


def win_chances(view, mines, *, cells=None, games=1000, seed=None, threads=1, geometry=None):
    """Return (chances, exact): for each cell, the chance of winning the game by opening it next.

    `cells` is a list of (row, col) or a bool mask, and by default every hidden or flagged cell.
    Other cells, and open ones, get NaN. If `exact` is true, these are the chances of perfect play.
    Otherwise the built-in player plays on from each cell, on the same `games` sampled boards.

    >>> chances, exact = ms.win_chances(np.full((1, 3), ms.HIDDEN), 1)
    >>> chances.round(2).tolist(), exact
    ([[0.67, 0.33, 0.67]], True)
    """
    if mines is None:
        raise TypeError("win_chances needs the total of mines, got mines=None")
    refuse_local_rule(view, "win_chances")
    stack = view_stack(view, "view", geometry_for(geometry, None, view), False)
    cdef int32_t total = stack.totals(mines)[0]
    cdef cnp.ndarray mask = wanted_cells(cells, stack.grid.rows, stack.grid.cols)
    cdef const uint8_t *wanted = NULL if mask is None else bytes_of(mask)
    cdef size_t count = as_integer(games, "games", 1, PY_SSIZE_T_MAX)
    cdef uint64_t key = as_seed(seed)
    cdef cnp.ndarray chances = np.empty((stack.grid.rows, stack.grid.cols))
    cdef capi.ms_bool exact = False
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_win_chances(stack.grid, stack.data(), total, wanted, count, key,
                                   <double *>bytes_of(chances), &exact, &call.host)
    stack.finish(call, code, mines)
    return chances, bool(exact)
