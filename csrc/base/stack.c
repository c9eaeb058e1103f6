#include "stack.h"

#include <stdlib.h>

/* A stack is done in rounds of about this length, and the threads meet after each. So none goes on
 * for long after another has met an error. */
enum { ROUND_NANOSECONDS = 200 * 1000 * 1000 };

/* What a grid costs on top of its cells. */
enum { GRID_NANOSECONDS = 20 };

#define NO_FAULT SIZE_MAX

typedef struct {
    const msi_stack *job;
    void (*task)(const void *job, msi_walk *walk);
    size_t first;   /* the round's first grid */
    size_t *faults; /* for each part, the grid at which it failed, or NO_FAULT */
} stack_round;

static int walk_range(void *opaque, int part, size_t first, size_t end) {
    const stack_round *round = opaque;
    msi_walk walk = {
        .stack = round->job,
        .at = round->first + first,
        .next = round->first + first,
        .end = round->first + end,
        .part = part,
        .error = MS_OK,
    };
    round->task(round->job, &walk);
    round->faults[part] = walk.error ? walk.at : NO_FAULT;
    return walk.error;
}

/* The parts' faults are on the heap, since some tasks need most of a small thread's call stack. */
static int run_round(stack_round round, int parts, size_t grids, size_t *fault) {
    size_t only_fault;
    round.faults = parts == 1 ? &only_fault : malloc((size_t)parts * sizeof(size_t));
    if (!round.faults) return msi_blame(MS_ERROR_MEMORY, round.job->count, fault);
    int error = msi_run_parts(round.job->host, parts, grids, walk_range, &round);
    if (error) {
        int part = 0;
        while (round.faults[part] == NO_FAULT) part++;
        msi_blame(error, round.faults[part], fault);
    }
    if (parts != 1) free(round.faults);
    return error;
}

int msi_run_stack(const msi_stack *job, void (*task)(const void *job, msi_walk *walk),
                  double cell_nanoseconds, size_t *fault) {
    int error = msi_check_grid(job->grid);
    if (error) return msi_blame(error, job->count, fault);
    double estimate = GRID_NANOSECONDS + cell_nanoseconds * (double)msi_area(job->grid);
    int64_t grid_nanoseconds = (int64_t)MSI_MIN(estimate, ROUND_NANOSECONDS);
    stack_round round = {.job = job, .task = task};
    while (round.first < job->count) {
        size_t grids = job->count - round.first;
        int parts = msi_count_parts(job->host, grids, grid_nanoseconds);
        size_t most_per_part = (size_t)(ROUND_NANOSECONDS / grid_nanoseconds);
        if (parts > 1 && grids / (size_t)parts > most_per_part)
            grids = (size_t)parts * most_per_part;
        error = run_round(round, parts, grids, fault);
        if (error) return error;
        round.first += grids;
    }
    return MS_OK;
}
