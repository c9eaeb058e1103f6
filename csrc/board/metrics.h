/* 3BV, openings and islands, by the method that suits the board. */
#ifndef MS_METRICS_H
#define MS_METRICS_H

#include "../base/stack.h"

typedef struct {
    ms_stack stack;
    const uint8_t *boards, *views;
    ms_metrics *metrics;
} ms_measure_job;

/* Tasks for such a job: on boards that fit a bitgrid either way; on any classic board; and on any
 * geometry, with or without views. */
void ms_measure_small(const void *job, ms_walk *walk);
void ms_measure_large(const void *job, ms_walk *walk);
void ms_measure_plainly(const void *job, ms_walk *walk);

#endif
