# The engine for Numba, which passes only numbers and addresses. Each returns an error if negative.

cdef inline ms_grid jit_grid(int64_t rows, int64_t cols) noexcept nogil:
    return capi.ms_default_grid(narrowed(rows), narrowed(cols))


cdef int64_t jit_generate(int64_t rows, int64_t cols, int64_t mines, uint64_t seed, uint64_t index,
                          int64_t has_start, int64_t row, int64_t col, int64_t first_click,
                          int64_t no_guess, uint8_t *board) noexcept nogil:
    options = capi.ms_default_options(narrowed(rows), narrowed(cols), narrowed(mines))
    options.seed, options.index, options.no_guess = seed, index, no_guess
    options.first_click = <capi.ms_first_click>first_click
    cdef ms_cell start = ms_cell(narrowed(row), narrowed(col))
    return capi.ms_generate(&options, &start if has_start else NULL, 1, board, NULL)


cdef int64_t jit_count(int64_t rows, int64_t cols, uint8_t *mask, uint8_t *board) noexcept nogil:
    return capi.ms_count_neighbors(narrowed(rows), narrowed(cols), 1, mask, board, NULL)


cdef int64_t jit_reveal(int64_t rows, int64_t cols, uint8_t *board, uint8_t *view, int64_t row,
                        int64_t col) noexcept nogil:
    """Returns the number of opened cells plus 1, or 0 for a mine, since -1 would be an error."""
    cdef ms_cell cell = ms_cell(narrowed(row), narrowed(col))
    cdef int32_t opened
    cdef capi.ms_bool hit_mine
    code = capi.ms_stack_reveal(jit_grid(rows, cols), 1, board, view, &cell, &opened, &hit_mine,
                                NULL, NULL)
    if code != capi.MS_OK:
        return code
    return 0 if hit_mine else opened + 1


cdef int64_t jit_probabilities(int64_t rows, int64_t cols, uint8_t *view, int64_t mines,
                               void *risks, int64_t risk_size) noexcept nogil:
    cdef int32_t total = narrowed(mines)
    return capi.ms_stack_probabilities(jit_grid(rows, cols), 1, view, &total, 1, risks, risk_size,
                                       NULL, NULL)


cdef int64_t jit_hint(int64_t rows, int64_t cols, uint8_t *view, int64_t mines, ms_cell *cell,
                      double *risk) noexcept nogil:
    return capi.ms_hint(narrowed(rows), narrowed(cols), view, narrowed(mines), cell, risk, NULL)


cdef int64_t jit_metrics(int64_t rows, int64_t cols, uint8_t *board,
                         capi.ms_metrics *found) noexcept nogil:
    return capi.ms_measure(narrowed(rows), narrowed(cols), board, found, NULL)


def jit_addresses():
    """Each of these functions' addresses, by name."""
    return {"generate": <size_t>jit_generate, "count": <size_t>jit_count,
            "reveal": <size_t>jit_reveal, "probabilities": <size_t>jit_probabilities,
            "hint": <size_t>jit_hint, "metrics": <size_t>jit_metrics}


def jit_errors():
    """The code and the message of each error that these functions can return, by name."""
    codes = {"argument": capi.MS_ERROR_ARGUMENT, "size": capi.MS_ERROR_SIZE,
             "mines": capi.MS_ERROR_MINES, "cell": capi.MS_ERROR_CELL,
             "board": capi.MS_ERROR_BOARD, "view": capi.MS_ERROR_VIEW,
             "memory": capi.MS_ERROR_MEMORY, "contradiction": capi.MS_ERROR_CONTRADICTION,
             "too_hard": capi.MS_ERROR_TOO_HARD}
    return {name: (code, capi.ms_error_message(code).decode()) for name, code in codes.items()}
