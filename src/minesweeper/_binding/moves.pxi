# A game's moves, as Python's (kind, row, col) and as the engine's structs.

cdef tuple MOVE_KINDS = ("reveal", "flag", "chord")  # in the order of the engine's enum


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
