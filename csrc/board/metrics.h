/* 3BV, openings and islands, by the method that suits the board. */
#ifndef MSI_METRICS_H
#define MSI_METRICS_H

#include "../base/stack.h"

typedef struct {
    msi_stack stack;
    const uint8_t *boards, *views;
    ms_metrics *metrics;
} msi_measure_job;

/* Tasks for such a job: on boards that fit a bitgrid either way; on any classic board; and on any
 * geometry, with or without views. */
void msi_measure_small(const void *job, msi_walk *walk);
void msi_measure_large(const void *job, msi_walk *walk);
void msi_measure_plainly(const void *job, msi_walk *walk);

#endif
