/* Why a no-guess or graded board was not found, and what to ask for instead. */
#ifndef MS_FAILURE_H
#define MS_FAILURE_H

#include "../base/options.h"

typedef enum {
    MS_PAST_SOLVER_SIZE, /* more than MS_MOST_SOLVER_CELLS */
    MS_TOO_SPARSE,       /* for so high a grade */
    MS_TOO_RARE,         /* some boards need no guess, but too few are as asked */
    MS_AWKWARD_TOTAL,    /* none was found, yet one mine more or less will do */
    MS_TOO_DENSE,
    MS_TOO_LARGE_OR_AWKWARD /* none was found, though the mines are not many */
} ms_failure_cause;

/* The advice is tried: each change dealt a board with the same seed, index and start. */
typedef struct {
    ms_failure_cause cause;
    bool any_grade_works;
    int32_t mines_that_work; /* or 0 */
} ms_failure;

/* For checked options whose deal ended in MS_ERROR_TOO_HARD. It makes a few short searches. */
int ms_explain_failure(const ms_options *options, ms_cell start, ms_failure *failure,
                       const ms_host *host);

#endif
