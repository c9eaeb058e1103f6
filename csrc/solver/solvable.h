/* Whether deduction alone clears a board. */
#ifndef MSI_SOLVABLE_H
#define MSI_SOLVABLE_H

#include "../board/bitgrid.h"
#include "solver.h"

/* A judge answers that for many boards of one grid. It judges a small classic board on bits
 * (bit_attempt.h), transposed if it is too wide, and plays any other board (attempt.h). */
typedef struct {
    ms_grid grid;
    msi_bitgrid bits; /* its height is 0 if the boards do not fit on bits */
    msi_solver solver;
} msi_judge;

/* Release its solver even if this fails. */
int msi_judge_init(msi_judge *judge, ms_grid grid, const ms_host *host);

/* Whether the boards must have their numbers. On bits, only the mines are read. */
MSI_INLINE bool msi_judge_needs_numbers(const msi_judge *judge) {
    return !judge->bits.height;
}

/* Returns 1 if deduction from cell `start` wins, 0 if it does not, or a negative error. */
int msi_clears(msi_judge *judge, const uint8_t *board, int32_t mines, int32_t start);

#endif
