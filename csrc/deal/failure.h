/* Why a no-guess or graded board was not found, and what to ask for instead. */
#ifndef MSI_FAILURE_H
#define MSI_FAILURE_H

#include "../base/options.h"

typedef enum {
    MSI_PAST_SOLVER_SIZE,    /* more than MSI_MOST_SOLVER_CELLS */
    MSI_TOO_SPARSE,          /* too few mines for so high a grade */
    MSI_TOO_RARE,            /* some boards need no guess, but too few are as asked */
    MSI_AWKWARD_TOTAL,       /* none was found, yet one mine more or less will do */
    MSI_TOO_DENSE,           /* none was found, and the mines are many */
    MSI_TOO_LARGE_OR_AWKWARD /* none was found, though the mines are not many */
} msi_failure_cause;

/* The advice has been tried: each change that it names dealt a board with the same seed, index and
 * start. */
typedef struct {
    msi_failure_cause cause;
    bool any_grade_works;
    int32_t mines_that_work; /* or 0 */
} msi_failure;

/* For checked options whose deal ended in MS_ERROR_TOO_HARD. It makes a few short searches. */
int msi_explain_failure(const ms_options *options, ms_cell start, msi_failure *failure,
                        const ms_host *host);

#endif
