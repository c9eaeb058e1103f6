/* Answering for each grid of a stack, on the host's threads. */
#ifndef MS_STACK_H
#define MS_STACK_H

#include "grid.h"
#include "host.h"

/* The first member of a job. */
typedef struct {
    ms_grid grid;
    size_t count;
    const ms_host *host;
} ms_stack;

/* One thread's way through some of the grids. */
typedef struct {
    const ms_stack *stack;
    size_t at, next, end;
    int64_t unpolled;
    int part, error;
} ms_walk;

/* Moves `at` to the next grid. False at the end, once `error` is set, or when interrupted. */
MS_INLINE bool ms_walk_on(ms_walk *walk) {
    enum { CELLS_PER_GRID = 64 }; /* what even the smallest costs */
    if (walk->error || walk->next == walk->end) return false;
    walk->at = walk->next++;
    int64_t work = CELLS_PER_GRID + (int64_t)ms_area(walk->stack->grid);
    if (!ms_interrupted_after(walk->stack->host, &walk->unpolled, work)) return true;
    walk->error = MS_ERROR_INTERRUPTED;
    return false;
}

/* Checks the grid, then calls `task` with the job and each walk. A grid takes about so many
 * nanoseconds for each cell. Returns the error of the first grid at fault. */
int ms_run_stack(const ms_stack *job, void (*task)(const void *job, ms_walk *walk),
                 double cell_nanoseconds, size_t *fault);

/* Returns `error`, and blames it on a grid. */
MS_INLINE int ms_blame(int error, size_t index, size_t *fault) {
    if (fault) *fault = index;
    return error;
}

/* For arguments of which there is one for all the grids, or one for each. */
MS_INLINE bool ms_is_one_or_each(size_t given, size_t count) {
    return given == 1 || given == count;
}

MS_INLINE size_t ms_one_or_each(size_t given, size_t index) {
    return given == 1 ? 0 : index;
}

#endif
