/* An attempt plays a real board by deduction. It reads the board only at the cells that it opens,
 * and the solver never sees the board, so neither can cheat. */
#ifndef MSI_ATTEMPT_H
#define MSI_ATTEMPT_H

#include "solver.h"

typedef struct {
    msi_solver *solver;
    const uint8_t *board;
    int32_t safe_left; /* the safe cells that are not open yet */
    int32_t seen;      /* how many of the position's decided spots have been opened, or are mines */
} msi_attempt;

msi_attempt msi_attempt_start(msi_solver *solver, const uint8_t *board, int32_t mines);

/* Opens an unknown spot, and goes on opening cells for as long as any is certainly safe. Returns
 * the ms_status, or an error. After MS_PLAYING the solver has weighed the position, and every
 * certain cell has been decided. */
int msi_attempt_open(msi_attempt *attempt, int32_t spot);

#endif
