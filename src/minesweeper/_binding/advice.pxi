# Asking a game's adviser. The caller holds the game's turn.

cdef object hint_of(ms_cell cell, double risk):
    return new_tuple(Hint, (cell.row, cell.col, risk))


cdef object advised_hint(capi.ms_adviser *adviser):
    cdef ms_cell cell
    cdef double risk
    if msi_adviser_quick_hint(adviser, &cell):
        return hint_of(cell, 0)
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_adviser_hint(adviser, &cell, &risk, &call.host)
    return hint_of(cell, risk) if call.finish(code) else None


cdef object advised_risks(capi.ms_adviser *adviser, ms_options options):
    if options.rule == capi.MS_RULE_LOCAL:
        raise local_rule_error("probabilities")
    cdef cnp.ndarray risks = new_grids(ONE_GRID, options.rows, options.cols, cnp.NPY_FLOAT64)
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_adviser_probabilities(adviser, <double *>bytes_of(risks), &call.host)
    call.finish(code)
    return risks


cdef list advised_steps(capi.ms_adviser *adviser, view, cells=None):
    cdef cnp.ndarray mask = wanted_cells(cells, view.shape[0], view.shape[1])
    cdef const uint8_t *wanted = NULL if mask is None else bytes_of(mask)
    cdef capi.ms_step *steps = NULL
    cdef size_t count = 0
    cdef LongCall call = long_call()
    with nogil:
        code = capi.ms_adviser_explain_cells(adviser, wanted, &steps, &count, &call.host)
    try:
        call.finish(code)
        return [step_of(steps + i) for i in range(count)]
    finally:
        capi.ms_steps_free(steps)
