/* What the jobs on a stack of views have in common. */
#ifndef MS_VIEWS_H
#define MS_VIEWS_H

#include "../base/stack.h"
#include "solver.h"

/* The first member of such a job. */
typedef struct {
    ms_stack stack;
    const uint8_t *cells;
    const int32_t *totals;
    size_t total_count;
} ms_views;

/* Roughly what reading and weighing a view costs. */
enum { MS_WEIGHING_CELL_NANOSECONDS = 20 };

MS_INLINE const uint8_t *ms_view_at(const ms_views *views, size_t index) {
    return views->cells + index * ms_area(views->stack.grid);
}

/* As ms_walk_on, and gives the solver the next view. */
MS_INLINE bool ms_read_on(const ms_views *views, ms_walk *walk, ms_solver *solver) {
    if (!ms_walk_on(walk)) return false;
    int32_t total = views->totals[ms_one_or_each(views->total_count, walk->at)];
    return !(walk->error = ms_solver_read(solver, ms_view_at(views, walk->at), total));
}

/* As ms_run_stack. */
MS_INLINE int ms_run_views(const ms_views *job, void (*task)(const void *job, ms_walk *walk),
                           double cell_nanoseconds, size_t *fault) {
    if (!ms_is_one_or_each(job->total_count, job->stack.count))
        return ms_blame(MS_ERROR_ARGUMENT, job->stack.count, fault);
    return ms_run_stack(&job->stack, task, cell_nanoseconds, fault);
}

#endif
