# Why a no-guess or graded board could not be dealt.

cdef extern from "solver/solver.h" nogil:
    enum:
        MSI_MOST_SOLVER_CELLS

cdef extern from "deal/failure.h" nogil:
    ctypedef enum msi_failure_cause:
        MSI_PAST_SOLVER_SIZE
        MSI_TOO_SPARSE
        MSI_TOO_RARE
        MSI_AWKWARD_TOTAL
        MSI_TOO_DENSE

    ctypedef struct msi_failure:
        msi_failure_cause cause
        bint any_grade_works
        int32_t mines_that_work

    int msi_explain_failure(const ms_options *options, ms_cell start, msi_failure *failure,
                            const ms_host *host)


cdef str why_no_deal(const ms_options *options, const ms_cell *start):
    cdef msi_failure failure
    cdef LongCall call = long_call()
    with nogil:
        code = msi_explain_failure(options, start[0], &failure, &call.host)
    call.finish(code)
    if failure.cause == MSI_PAST_SOLVER_SIZE:
        option = "no_guess" if options.no_guess else "difficulty"
        return (f"the board is too large for {option}, which takes at most "
                f"{MSI_MOST_SOLVER_CELLS:,} cells, not {options.rows * options.cols:,}")
    wanted = "no-guess board" if options.no_guess else "board of that difficulty"
    return (f"no {wanted} was found from ({start.row}, {start.col}) within the solver's work "
            f"limit: {cause_of_failure(failure.cause)}; try {advice_on_failure(failure)}")


cdef str cause_of_failure(msi_failure_cause cause):
    if cause == MSI_TOO_SPARSE:
        return "the board is too sparse to be that hard"
    if cause == MSI_TOO_RARE:
        return "such boards are too rare at this size and density"
    if cause == MSI_AWKWARD_TOTAL:
        return "on a board of this shape, that number of mines tends to force a guess"
    if cause == MSI_TOO_DENSE:
        return "the board is too dense for its size and shape"
    return "the board is too large, or its shape forces guesses"


cdef str advice_on_failure(msi_failure failure):
    changes = []
    if failure.mines_that_work:
        changes.append(f"mines={failure.mines_that_work}")
    if failure.any_grade_works:
        changes.append("difficulty=('easy', 'extreme') instead")
    return " or ".join(changes) or "a smaller or squarer board, or fewer mines"
