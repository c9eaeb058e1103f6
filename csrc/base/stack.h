/* Running a task for each grid of a stack, on the host's threads. A task has this shape:
 *
 *     static void task(const void *job, msi_walk *walk) {
 *         (allocate what all the grids can share)
 *         while (msi_next_grid(walk)) walk->error = (handle grid number walk->at);
 *     }
 */
#ifndef MSI_STACK_H
#define MSI_STACK_H

#include "grid.h"
#include "host.h"

/* A job is a struct that starts with this, followed by the task's own inputs and outputs. */
typedef struct {
    ms_grid grid;
    size_t count;
    const ms_host *host;
} msi_stack;

/* One thread's way through some of the grids. */
typedef struct {
    const msi_stack *stack;
    size_t at;        /* the grid in hand */
    size_t next, end; /* grids `next` to `end` - 1 are still to come */
    int64_t unpolled; /* for msi_interrupted_after */
    int part;
    int error;
} msi_walk;

/* Moves `at` to the next grid. False at the end, once `error` is set, or when interrupted. */
MSI_INLINE bool msi_next_grid(msi_walk *walk) {
    enum { CELLS_PER_GRID = 64 }; /* a grid's fixed cost, counted as cells */
    if (walk->error || walk->next == walk->end) return false;
    walk->at = walk->next++;
    int64_t cells = CELLS_PER_GRID + (int64_t)msi_area(walk->stack->grid);
    if (!msi_interrupted_after(walk->stack->host, &walk->unpolled, cells)) return true;
    walk->error = MS_ERROR_INTERRUPTED;
    return false;
}

/* Checks the grid, then calls `task` with the job and each walk. `cell_nanoseconds` is about
 * what a cell takes, and decides how many threads help. Returns the error of the first grid at
 * fault. */
int msi_run_stack(const msi_stack *job, void (*task)(const void *job, msi_walk *walk),
                  double cell_nanoseconds, size_t *fault);

/* Returns `error`, and reports `index` as the grid at fault. The stack's count means none. */
MSI_INLINE int msi_blame(int error, size_t index, size_t *fault) {
    if (fault) *fault = index;
    return error;
}

/* For arguments of which there is one for all the grids, or one for each. */
MSI_INLINE bool msi_is_one_or_each(size_t given, size_t count) {
    return given == 1 || given == count;
}

/* Which of such arguments belongs to grid `index`. */
MSI_INLINE size_t msi_one_or_each(size_t given, size_t index) {
    return given == 1 ? 0 : index;
}

#endif
