# Why no board fits a view.

cdef extern from "solver/diagnosis.h" nogil:
    ctypedef enum msi_cause:
        MSI_CAUSE_NONE
        MSI_CAUSE_NUMBER
        MSI_CAUSE_CLASH
        MSI_CAUSE_TOTAL

    ctypedef struct msi_mine_range:
        int32_t fewest, most

    ctypedef struct msi_diagnosis:
        msi_cause cause
        int32_t *cells
        int32_t cell_count
        msi_mine_range around
        msi_mine_range *totals
        int32_t range_count

    int msi_diagnose(ms_grid grid, const uint8_t *view, int32_t mines, msi_diagnosis *found,
                     const ms_host *host)
    void msi_diagnosis_release(msi_diagnosis *found)

cdef enum:
    MOST_CAUSES_NAMED = 12  # numbers or ranges of totals, in one message


cdef int explain_contradiction(ms_grid grid, const uint8_t *codes, mines) except -1:
    """Raises a ValueError that names the cause, if the solver finds that no board fits this view.
    Otherwise the caller's own message stands."""
    cdef msi_diagnosis found
    cdef int32_t total = capi.MS_NO_TOTAL if mines is None else mines
    cdef LongCall call = long_call()
    with nogil:
        code = msi_diagnose(grid, codes, total, &found, &call.host)
    try:
        call.finish(0 if code == capi.MS_ERROR_TOO_HARD else code)
        if found.cause == MSI_CAUSE_NUMBER:
            cause = impossible_number(&found, codes, grid.cols)
        elif found.cause == MSI_CAUSE_CLASH:
            cause = clashing_numbers(&found, codes, grid.cols)
        elif found.cause == MSI_CAUSE_TOTAL:
            cause = allowed_totals(&found, mines)
        else:
            return 0
    finally:
        msi_diagnosis_release(&found)
    raise ValueError(f"no board fits view with mines={mines}: {cause}")


cdef str number_in_words(const uint8_t *codes, int32_t cell, int32_t cols):
    return f"the {codes[cell]} at ({cell // cols}, {cell % cols})"


cdef str series_in_words(list items, str conjunction):
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


cdef str impossible_number(const msi_diagnosis *found, const uint8_t *codes, int32_t cols):
    number = number_in_words(codes, found.cells[0], cols)
    cdef int32_t fewest = found.around.fewest, most = found.around.most
    if codes[found.cells[0]] < fewest:
        return f"{number} touches {fewest} known {'mine' if fewest == 1 else 'mines'}"
    if most == 0:
        return f"{number} touches no cell that could hold a mine"
    return f"{number} touches only {most} {'cell' if most == 1 else 'cells'} that could hold a mine"


cdef str clashing_numbers(const msi_diagnosis *found, const uint8_t *codes, int32_t cols):
    if found.cell_count == 0:
        return "its numbers contradict each other, whatever the total of mines"
    cdef int32_t named = min(found.cell_count, <int32_t>MOST_CAUSES_NAMED)
    numbers = [number_in_words(codes, found.cells[i], cols) for i in range(named)]
    if found.cell_count > named:
        numbers.append(f"{found.cell_count - named} more")
    return f"{series_in_words(numbers, 'and')} cannot {'both' if named == 2 else 'all'} be right"


cdef str allowed_totals(const msi_diagnosis *found, int32_t mines):
    cdef list ranges = [(one.fewest, one.most) for one in found.totals[:found.range_count]]
    if len(ranges) <= MOST_CAUSES_NAMED:
        totals = [str(low) if low == high else f"{low} to {high}" for low, high in ranges]
        return f"its numbers allow a total of {series_in_words(totals, 'or')}"
    below = [str(high) for _, high in ranges if high < mines]
    above = [str(low) for low, _ in ranges if low > mines]
    nearest = series_in_words(below[-1:] + above[:1], "or")
    return (f"its numbers allow some totals from {ranges[0][0]} to {ranges[-1][1]}, "
            f"of which the nearest is {nearest}")
