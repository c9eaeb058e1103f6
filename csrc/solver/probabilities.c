/* Each cell's exact chance of a mine. */
#include "../board/planes.h"
#include "views.h"

#include <float.h>

typedef struct {
    ms_views views;
    uint8_t *risks;
    size_t risk_size;
} risks_job;

/* A risk's bytes. Rounding it to a float must not make it look certain. */
MS_INLINE uint64_t encoded(double risk, size_t size) {
    uint64_t bytes = 0;
    if (size == sizeof risk) return memcpy(&bytes, &risk, size), bytes;
    float rounded = (float)risk;
    if (risk > 0 && risk < 1) rounded = MS_MAX(FLT_MIN, MS_MIN(rounded, 1 - FLT_EPSILON / 2));
    return memcpy(&bytes, &rounded, sizeof rounded), bytes;
}

/* First as if no cell lay beside a clue, which needs no branch; then those that do. */
MS_INLINE void write_risks(const ms_solver *solver, void *risks, size_t size) {
    const ms_position *position = &solver->position;
    const uint64_t by_knowledge[MS_OPEN + 1] = {[MS_UNKNOWN] = encoded(solver->free_risk, size),
                                                [MS_KNOWN_MINE] = encoded(1, size)};
    size_t cols = (size_t)position->cols;
    for (int32_t row = 0; row < position->rows; row++) {
        const ms_spot *spots = position->spots + ms_spot_at(position, row, 0);
        for (size_t col = 0; col < cols; col++)
            ms_set_item(risks, (size_t)row * cols + col, size, by_knowledge[spots[col].knowledge]);
    }
    for (size_t i = 0; i < solver->box_spots.count; i++) {
        int32_t spot = solver->box_spots.at[i];
        ms_set_item(risks, (size_t)ms_cell_of(position, spot), size,
                    encoded(ms_risk_at(solver, spot), size));
    }
}

static void weigh_each(const void *opaque, ms_walk *walk) {
    const risks_job *job = opaque;
    const ms_stack *stack = &job->views.stack;
    ms_solver solver;
    walk->error = ms_solver_init(&solver, stack->grid, stack->host);
    while (ms_read_on(&job->views, walk, &solver) && !(walk->error = ms_analyse(&solver))) {
        uint8_t *risks = job->risks + walk->at * ms_area(stack->grid) * job->risk_size;
        if (job->risk_size == sizeof(float))
            write_risks(&solver, risks, sizeof(float));
        else
            write_risks(&solver, risks, sizeof(double));
    }
    ms_solver_release(&solver);
}

int ms_stack_probabilities(ms_grid grid, size_t count, const uint8_t *views, const int32_t *totals,
                           size_t total_count, void *risks, size_t risk_size, size_t *fault,
                           const ms_host *host) {
    if (risk_size != sizeof(float) && risk_size != sizeof(double))
        return ms_blame(MS_ERROR_ARGUMENT, count, fault);
    risks_job job = {{{grid, count, host}, views, totals, total_count}, risks, risk_size};
    return ms_run_views(&job.views, weigh_each, MS_WEIGHING_CELL_NANOSECONDS, fault);
}

int ms_probabilities(int32_t rows, int32_t cols, const uint8_t *view, int32_t mines, double *risks,
                     const ms_host *host) {
    return ms_stack_probabilities(ms_default_grid(rows, cols), 1, view, &mines, 1, risks,
                                  sizeof *risks, NULL, host);
}
