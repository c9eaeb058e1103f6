/* Whether deduction alone clears a board. */
#ifndef MS_SOLVABLE_H
#define MS_SOLVABLE_H

#include "../board/bitgrid.h"
#include "solver.h"

/* For boards of one size. A small one is judged on bits, on its side if it is too wide. */
typedef struct {
    ms_grid grid;
    ms_bitgrid bits;
    ms_solver solver;
} ms_judge;

/* Release its solver even if this fails. */
int ms_judge_init(ms_judge *judge, ms_grid grid, const ms_host *host);

MS_INLINE bool ms_judge_needs_numbers(const ms_judge *judge) {
    return !judge->bits.height;
}

/* Returns whether deduction from cell `start` wins, or an error. */
int ms_clears(ms_judge *judge, const uint8_t *board, int32_t mines, int32_t start);

#endif
