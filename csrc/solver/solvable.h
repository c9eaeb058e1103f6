/* Whether deduction alone clears a board. */
#ifndef MSI_SOLVABLE_H
#define MSI_SOLVABLE_H

#include "../board/bitgrid.h"
#include "solver.h"

/* For boards of one size. A small one is judged on bits, on its side if it is too wide. */
typedef struct {
    ms_grid grid;
    msi_bitgrid bits;
    msi_solver solver;
} msi_judge;

/* Release its solver even if this fails. */
int msi_judge_init(msi_judge *judge, ms_grid grid, const ms_host *host);

MSI_INLINE bool msi_judge_needs_numbers(const msi_judge *judge) {
    return !judge->bits.height;
}

/* Returns whether deduction from cell `start` wins, or an error. */
int msi_clears(msi_judge *judge, const uint8_t *board, int32_t mines, int32_t start);

#endif
