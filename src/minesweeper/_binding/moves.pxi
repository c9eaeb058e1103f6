# A game's moves, as Python's (kind, row, col) and as the engine's structs.

cdef tuple MOVE_KINDS = ("reveal", "flag", "chord")  # in the order of the engine's enum
cdef tuple EFFECTS = tuple(Effect)  # so are these

cdef enum:
    FEW_CHANGES = 64  # these fit on the call stack


cdef cnp.ndarray room_for_moves(size_t count):
    return new_row(count * sizeof(capi.ms_move), cnp.NPY_UINT8)


cdef list moves_of(const capi.ms_game *game):
    count = capi.ms_game_moves(game, NULL, 0)
    room = room_for_moves(count)
    cdef capi.ms_move *moves = <capi.ms_move *>bytes_of(room)
    capi.ms_game_moves(game, moves, count)
    return [(MOVE_KINDS[move.kind], move.row, move.col) for move in moves[:count]]


cdef capi.ms_move as_move(value, int32_t rows, int32_t cols) except *:
    if not isinstance(value, (tuple, list)) or len(value) != 3:
        raise TypeError(f"a move must be (kind, row, col), got {shown(value)}")
    kind, row, col = value
    return capi.ms_move(<capi.ms_move_kind>as_choice(kind, "kind", MOVE_KINDS),
                        as_coordinate(row, "row", rows), as_coordinate(col, "col", cols))


cdef list waves_of(const capi.ms_game *game):
    """The cells that the last move changed, as a list of (row, col, code) for each wave."""
    cdef capi.ms_change[FEW_CHANGES] few
    cdef capi.ms_change *changes = few
    cdef int32_t count = check(capi.ms_game_waves(game, NULL, 0))
    if count > FEW_CHANGES:
        room = new_row(count * sizeof(capi.ms_change), cnp.NPY_UINT8)
        changes = <capi.ms_change *>bytes_of(room)
    check(capi.ms_game_waves(game, changes, count))
    cdef list waves = [], wave = None
    for change in changes[:count]:
        if change.wave == len(waves):
            wave = []
            waves.append(wave)
        wave.append((change.row, change.col, change.code))
    return waves


cdef int apply_slowly(capi.ms_game *game, capi.ms_move move) except -1:
    """Returns the effect. Other threads run meanwhile, and Ctrl-C stops it."""
    cdef LongCall call = long_call()
    with nogil:
        effect = capi.ms_game_apply(game, move, &call.host)
    options = capi.ms_game_options(game)
    cdef ms_cell cell = ms_cell(move.row, move.col)
    return call.finish_dealing(effect, &options, &cell)


cdef object result_of_move(capi.ms_game *game, int effect):
    try:
        return new_tuple(MoveResult, (EFFECTS[effect], waves_of(game)))
    except MemoryError:
        if effect >= capi.MS_HIT_MINE:  # a call that raises must not have moved
            capi.ms_game_undo(game)
        raise


cdef int restart(capi.ms_game *game, uint64_t seed, uint64_t index) except -1:
    cdef ms_cell start
    if not capi.ms_game_start_cell(game, &start):
        capi.ms_game_reset(game, seed, index)
        return 0
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_game_restart(game, seed, index, &call.host)
    options = capi.ms_game_options(game)
    options.seed, options.index = seed, index
    return call.finish_dealing(code, &options, &start)


cdef object start_of(const capi.ms_game *game):
    cdef ms_cell start
    return (start.row, start.col) if capi.ms_game_start_cell(game, &start) else None


cdef int replay(capi.ms_game *game, list stored) except -1:
    """Makes stored moves, on a game that nobody else holds."""
    options = capi.ms_game_options(game)
    cdef size_t count = len(stored), at = 0
    room = room_for_moves(count)
    cdef capi.ms_move *moves = <capi.ms_move *>bytes_of(room)
    try:
        for at in range(count):
            moves[at] = as_move(stored[at], options.rows, options.cols)
    except (TypeError, ValueError, IndexError) as error:
        raise ValueError(f"move {at + 1} is no move on this board: {error}") from None
    cdef LongCall call = long_call()
    with nogil:
        code = msi_game_replay(game, moves, count, &at, &call.host)
    if code == capi.MS_ERROR_BOARD:
        raise ValueError(f"move {at + 1} is no move on this board, whose mines are not laid")
    if code == capi.MS_ERROR_ARGUMENT:
        raise ValueError(f"move {at + 1} does nothing: {shown(stored[at])}")
    return call.finish(code)
