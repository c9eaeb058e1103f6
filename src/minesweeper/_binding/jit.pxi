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
    """One more than `reveal` returns."""
    cdef ms_cell cell = ms_cell(narrowed(row), narrowed(col))
    cdef int32_t opened
    cdef capi.ms_bool hit_mine
    code = capi.ms_stack_reveal(jit_grid(rows, cols), 1, board, view, &cell, &opened, &hit_mine,
                                NULL, NULL)
    return code if code else 0 if hit_mine else opened + 1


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


def error_message(int code):
    """The engine's sentence for an error."""
    return capi.ms_error_message(code).decode()
