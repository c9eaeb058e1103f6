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
    """Return how many of the games the player wins, and with `outcomes` the records by name."""
    options = engine_options(record)
    cdef ms_cell cell = ms_cell(start[0], start[1])
    cdef size_t wins = 0
    cdef capi.ms_records records = capi.ms_records(NULL, NULL, NULL, NULL)
    arrays = {}
    if outcomes:
        arrays["won"] = new_row(games, cnp.NPY_BOOL)
        for name in "safe_left", "guesses", "stuck_at":
            arrays[name] = new_row(games, cnp.NPY_INT32)
        records.won = <capi.ms_bool *>bytes_of(arrays["won"])
        records.safe_left = <int32_t *>bytes_of(arrays["safe_left"])
        records.guesses = <int32_t *>bytes_of(arrays["guesses"])
        records.stuck_at = <int32_t *>bytes_of(arrays["stuck_at"])
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_simulate_records(&options, &cell, games, &wins, &records, NULL, &call.host)
    if msi_is_puzzle(&options):
        call.finish_dealing(code, &options, &cell)
    call.finish(code)
    return wins, arrays
