/* Whether deduction clears a small board, worked out on bits. The answer is the same as that of
 * attempt.h, but this code looks at the mines, which makes it much quicker. */
#ifndef MSI_BIT_ATTEMPT_H
#define MSI_BIT_ATTEMPT_H

#include "../board/bitgrid.h"
#include "solver.h"

/* Returns 1 if deduction from cell `start` wins, 0 if it does not, or a negative error. Only the
 * board's MS_MINE cells matter. The solver must be of the grid's size. */
int msi_clears_on_bits(msi_solver *solver, const msi_bitgrid *grid, const uint8_t *board,
                       ms_cell start);

#endif
