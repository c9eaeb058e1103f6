/* What the jobs on a stack of views have in common. */
#ifndef MSI_VIEWS_H
#define MSI_VIEWS_H

#include "../base/stack.h"
#include "solver.h"

/* The views, with their totals of mines. This must be the first member of a job, because the task
 * is given its address as that of the job. */
typedef struct {
    msi_stack stack;
    const uint8_t *cells;
    const int32_t *totals;
    size_t total_count; /* 1 if all the views share a total */
} msi_views;

/* Roughly how long it takes to read and weigh a view, for each of its cells. */
enum { MSI_WEIGHING_CELL_NANOSECONDS = 20 };

MSI_INLINE const uint8_t *msi_view_at(const msi_views *views, size_t index) {
    return views->cells + index * msi_area(views->stack.grid);
}

MSI_INLINE int32_t msi_total_at(const msi_views *views, size_t index) {
    return views->totals[msi_one_or_each(views->total_count, index)];
}

/* Moves on to the next view and reads it into the solver. Returns false at the end, or if
 * walk->error is set. */
MSI_INLINE bool msi_read_next_view(const msi_views *views, msi_walk *walk, msi_solver *solver) {
    if (!msi_next_grid(walk)) return false;
    int32_t total = msi_total_at(views, walk->at);
    walk->error = msi_solver_read(solver, msi_view_at(views, walk->at), total);
    return !walk->error;
}

/* Checks the number of totals, then runs the task as msi_run_stack does. */
MSI_INLINE int msi_run_views(const msi_views *job, void (*task)(const void *job, msi_walk *walk),
                             double cell_nanoseconds, size_t *fault) {
    if (!msi_is_one_or_each(job->total_count, job->stack.count))
        return msi_blame(MS_ERROR_ARGUMENT, job->stack.count, fault);
    return msi_run_stack(&job->stack, task, cell_nanoseconds, fault);
}

#endif
