# Verdicts on moves.

cdef tuple VERDICTS = tuple(Verdict)
cdef tuple DIFFICULTIES_FROM_EASY = tuple(Difficulty)

# The layout of an ms_judgement.
cdef object JUDGEMENT_TYPE = np.dtype([("verdict", "intc"), ("difficulty", "intc"),
                                       ("risk", "float64"), ("least_risk", "float64")])


cdef object judgement_of(const capi.ms_judgement *judged):
    if judged.verdict == capi.MS_UNJUDGED:
        return None
    difficulty = DIFFICULTIES_FROM_EASY[<int>judged.difficulty - <int>capi.MS_EASY]
    return new_tuple(Judgement,
                     (VERDICTS[judged.verdict], judged.risk, judged.least_risk, difficulty))


cdef cnp.ndarray coordinates(Stack stack, value, str name, int32_t size):
    """A row or a column for each view, as int32. One number serves for them all."""
    if not (stack.many and is_sequence(value)):
        return np.full(stack.count, as_coordinate(value, name, size), np.int32)
    given = one_each(value, name, stack.count)
    numbers = as_int32(given, name)
    for index in np.flatnonzero((numbers < 0) | (numbers >= size)):
        refuse_coordinate(int(given[index]), f"{name}[{index}]", size)
    return numbers


def judge(view, mines, row, col, *, threads=1, geometry=None):
    """Return a `Judgement` of the move that opens the cell (row, col).

    Only the view counts, so a lucky guess is still a guess. `mines` is the total on the board, or
    None if that is unknown. For a stack, `mines`, `row` and `col` are each one number, or one for
    each view. A view of a game under the local rule is a ValueError.

    >>> view = [[1, ms.HIDDEN, ms.HIDDEN]]
    >>> ms.judge(view, 1, 0, 1).verdict
    <Verdict.BLUNDER: 3>
    """
    refuse_local_rule(view, "judge")
    stack = view_stack(view, "view", geometry_for(geometry, None, view))
    totals = stack.totals(mines)
    cdef cnp.ndarray cells = np.empty((stack.count, 2), np.int32)
    cells[:, 0] = coordinates(stack, row, "row", stack.grid.rows)
    cells[:, 1] = coordinates(stack, col, "col", stack.grid.cols)
    records = np.empty(stack.count, JUDGEMENT_TYPE)
    cdef capi.ms_judgement *judged = <capi.ms_judgement *>bytes_of(records)
    cdef LongCall call = long_call(as_threads(threads))
    with nogil:
        code = capi.ms_stack_judge(
            stack.grid, stack.count, stack.data(), <int32_t *>bytes_of(totals), totals.shape[0],
            <ms_cell *>bytes_of(cells), stack.count, judged, &stack.fault, &call.host)
    stack.finish(call, code, mines)
    if not stack.many:
        return judgement_of(judged)
    return Judgement(records["verdict"].astype(np.uint8), records["risk"].copy(),
                     records["least_risk"].copy(), records["difficulty"].astype(np.uint8))


cdef list review_of(const capi.ms_game *game):
    """The caller holds the game's turn."""
    if capi.ms_game_options(game).rule == capi.MS_RULE_LOCAL:
        raise local_rule_error("review")
    cdef size_t count = capi.ms_game_moves(game, NULL, 0)
    records = np.empty(count, JUDGEMENT_TYPE)
    cdef capi.ms_judgement *judged = <capi.ms_judgement *>bytes_of(records)
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_game_review(game, judged, &call.host)
    call.finish(code)
    return [judgement_of(judged + i) for i in range(count)]
