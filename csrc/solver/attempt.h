/* Playing a real board by deduction. Only this reads the board, and only at cells that it opens. */
#ifndef MS_ATTEMPT_H
#define MS_ATTEMPT_H

#include "solver.h"

typedef struct {
    ms_solver *solver;
    const uint8_t *board;
    int32_t safe_left;
    int32_t seen; /* the decided spots up to this one are open, or mines */
} ms_attempt;

ms_attempt ms_attempt_start(ms_solver *solver, const uint8_t *board, int32_t mines);

/* Opens an unknown spot, then all that is certainly safe, for as long as anything is. Returns the
 * ms_status, or an error. With MS_PLAYING the solver has weighed the position, and nothing in it is
 * certain that the position does not know. */
int ms_attempt_open(ms_attempt *attempt, int32_t spot);

#endif
