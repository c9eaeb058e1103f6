/* 3BV, openings and islands, by the method that suits the board.
 *
 * A group is a set of cells that are joined through neighbours. An opening is a group of zeros. An
 * island is a group of numbers that touch no zero. 3BV, the fewest clicks that clear the board, is
 * one for each opening and one for each cell of an island. */
#ifndef MSI_METRICS_H
#define MSI_METRICS_H

#include "../base/stack.h"

typedef struct {
    msi_stack stack;
    const uint8_t *boards, *views;
    ms_metrics *metrics;
} msi_measure_job;

/* Tasks for msi_run_stack, the fastest first. */
void msi_measure_small(const void *job, msi_walk *walk);   /* classic, and fits a bitgrid */
void msi_measure_large(const void *job, msi_walk *walk);   /* classic, of any size */
void msi_measure_plainly(const void *job, msi_walk *walk); /* any geometry, and with views */

#endif
