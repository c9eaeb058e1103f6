/* Playing a real board by deduction. Only this reads the board, and only at cells that it opens. */
#ifndef MSI_ATTEMPT_H
#define MSI_ATTEMPT_H

#include "solver.h"

typedef struct {
    msi_solver *solver;
    const uint8_t *board;
    int32_t safe_left;
    int32_t seen; /* the decided spots up to this one are open, or mines */
} msi_attempt;

msi_attempt msi_attempt_start(msi_solver *solver, const uint8_t *board, int32_t mines);

/* Opens an unknown spot, then all that is certainly safe, for as long as anything is. Returns the
 * ms_status, or an error. With MS_PLAYING the solver has weighed the position, and nothing in it is
 * certain that the position does not know. */
int msi_attempt_open(msi_attempt *attempt, int32_t spot);

#endif
