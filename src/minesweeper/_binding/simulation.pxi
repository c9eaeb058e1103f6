# Whole games by the engine's player.

def check_simulation(rows, cols, mines, games, seed, index, first_click, no_guess, start, threads,
                     geometry):
    """The same arguments, checked and made plain, with the seed drawn and the start chosen.

    Returns the options of a game, the first index, the number of games, and the start.
    """
    cdef ms_options options
    cdef ms_cell cell
    read_game_options(&options, rows, cols, mines, seed, index, first_click, "cascade", no_guess,
                      None, geometry)
    if start is None:
        cell = msi_first_cell(&options)
    else:
        read_start(&cell, start, options.rows, options.cols, geometry)
    as_threads(threads)
    plain = {"rows": options.rows, "cols": options.cols, "mines": options.mines,
             "seed": options.seed, "first_click": FIRST_CLICKS[options.first_click],
             "no_guess": options.no_guess, "geometry": geometry}
    return plain, options.index, as_integer(games, "games", 1, PY_SSIZE_T_MAX), (cell.row, cell.col)


def play_games(Py_ssize_t games, index, start, bint outcomes, threads, *, rows, cols, mines, seed,
               first_click, no_guess, geometry):
    """How many of the games from `index` on the player wins, or with `outcomes`, which."""
    cdef ms_options options
    read_game_options(&options, rows, cols, mines, seed, index, first_click, "cascade", no_guess,
                      None, geometry)
    cdef ms_cell cell = ms_cell(start[0], start[1])
    cdef size_t wins = 0
    won = new_row(games if outcomes else 0, cnp.NPY_BOOL)
    cdef capi.ms_bool *each = <capi.ms_bool *>bytes_of(won) if outcomes else NULL
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_simulate_from(&options, &cell, games, &wins, each, NULL, &call.host)
    if options.no_guess:
        call.finish_dealing(code, &options, &cell)
    call.finish(code)
    return won if outcomes else wins
