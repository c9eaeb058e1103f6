#include "stack.h"

#include <stdlib.h>

/* Threads meet this often, so that none works on for long after another has met an error. */
enum { ROUND_NANOSECONDS = 200 * 1000 * 1000, GRID_NANOSECONDS = 20 };

typedef struct {
    const msi_stack *job;
    void (*task)(const void *job, msi_walk *walk);
    size_t first;
    size_t *faults; /* for each part */
} stack_round;

static int walk_range(void *opaque, int part, size_t first, size_t end) {
    const stack_round *round = opaque;
    first += round->first, end += round->first;
    msi_walk walk = {round->job, first, first, end, 0, part, MS_OK};
    round->task(round->job, &walk);
    round->faults[part] = walk.error ? walk.at : SIZE_MAX;
    return walk.error;
}

/* The parts' faults are on the heap, since some tasks need most of a small thread's stack. */
static int run_round(stack_round round, int parts, size_t grids, size_t *fault) {
    size_t only_fault;
    round.faults = parts == 1 ? &only_fault : malloc((size_t)parts * sizeof(size_t));
    if (!round.faults) return msi_blame(MS_ERROR_MEMORY, round.job->count, fault);
    int error = msi_run_parts(round.job->host, parts, grids, walk_range, &round);
    if (error) {
        int part = 0;
        while (round.faults[part] == SIZE_MAX) part++;
        msi_blame(error, round.faults[part], fault);
    }
    if (parts != 1) free(round.faults);
    return error;
}

int msi_run_stack(const msi_stack *job, void (*task)(const void *job, msi_walk *walk),
                  double cell_nanoseconds, size_t *fault) {
    int error = msi_check_grid(job->grid);
    if (error) return msi_blame(error, job->count, fault);
    double work = GRID_NANOSECONDS + cell_nanoseconds * (double)msi_area(job->grid);
    int64_t nanoseconds = (int64_t)MSI_MIN(work, ROUND_NANOSECONDS);
    for (stack_round round = {job, task, 0, NULL}; round.first < job->count;) {
        size_t grids = job->count - round.first;
        int parts = msi_count_parts(job->host, grids, nanoseconds);
        size_t each = (size_t)(ROUND_NANOSECONDS / nanoseconds);
        if (parts > 1 && grids / (size_t)parts > each) grids = (size_t)parts * each;
        if ((error = run_round(round, parts, grids, fault))) return error;
        round.first += grids;
    }
    return MS_OK;
}
