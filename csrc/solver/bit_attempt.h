/* Whether deduction clears a small board, decided on bits. It gives the answer of attempt.h, but
 * may look at the board, which makes it much quicker. */
#ifndef MSI_BIT_ATTEMPT_H
#define MSI_BIT_ATTEMPT_H

#include "../board/bitgrid.h"
#include "solver.h"

/* Returns whether deduction from cell `start` wins, or an error. Only the board's MS_MINE cells
 * matter. The solver must be of the grid's size. */
int msi_bits_clear(msi_solver *solver, const msi_bitgrid *grid, const uint8_t *board,
                   ms_cell start);

#endif
