# Whole games by the engine's player.

def check_simulation(record, games, start, threads):
    """Return the options with their seed drawn, the number of games, and the first click."""
    options = engine_options(record)
    cdef ms_cell cell = msi_first_cell(&options)
    if start is not None:
        checked_start(&cell, start, &options, record.mines, record.difficulty)
    as_threads(threads)
    count = as_integer(games, "games", 1, PY_SSIZE_T_MAX)
    return record_of(&options, record.geometry), count, (cell.row, cell.col)


def play_games(record, Py_ssize_t games, start, bint outcomes, threads):
    """Return how many of the games the player wins, or with `outcomes`, which."""
    options = engine_options(record)
    cdef ms_cell cell = ms_cell(start[0], start[1])
    cdef size_t wins = 0
    won = new_row(games if outcomes else 0, cnp.NPY_BOOL)
    cdef capi.ms_bool *each = <capi.ms_bool *>bytes_of(won) if outcomes else NULL
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_simulate_from(&options, &cell, games, &wins, each, NULL, &call.host)
    if msi_is_puzzle(&options):
        call.finish_dealing(code, &options, &cell)
    call.finish(code)
    return won if outcomes else wins
