#include "metrics.h"

#include "../base/stack.h"
#include "count.h"

enum { CELL_NANOSECONDS = 1 };

typedef struct {
    ms_stack stack;
    const uint8_t *boards;
    ms_metrics *metrics;
} measure_job;

static void measure_each_small(const void *opaque, ms_walk *walk) {
    const measure_job *job = opaque;
    ms_grid grid = job->stack.grid;
    ms_bitgrid bits = ms_bitgrid_either_way(grid);
    uint8_t copy[MS_BITGRID_CELLS], turned[MS_BITGRID_CELLS];
    while (ms_walk_on(walk)) {
        if ((walk->error = ms_copy_checked(grid, job->boards + walk->at * ms_area(grid), copy)))
            break;
        if (bits.cols != grid.cols) ms_transpose(grid, copy, turned);
        job->metrics[walk->at] = ms_measure_small(&bits, bits.cols != grid.cols ? turned : copy);
    }
}

static void measure_each_large(const void *opaque, ms_walk *walk) {
    const measure_job *job = opaque;
    ms_survey *survey = ms_survey_new(job->stack.grid);
    if (!survey) walk->error = MS_ERROR_MEMORY;
    while (ms_walk_on(walk))
        walk->error = ms_measure_large(survey, job->boards + walk->at * ms_area(job->stack.grid),
                                       job->metrics + walk->at, job->stack.host);
    ms_survey_free(survey);
}

int ms_stack_measure(ms_grid grid, size_t count, const uint8_t *boards, ms_metrics *metrics,
                     size_t *fault, const ms_host *host) {
    measure_job job = {{grid, count, host}, boards, metrics};
    bool small = !ms_check_grid(grid) && ms_bitgrid_either_way(grid).height;
    return ms_run_stack(&job.stack, small ? measure_each_small : measure_each_large,
                        CELL_NANOSECONDS, fault);
}

int ms_measure(int32_t rows, int32_t cols, const uint8_t *board, ms_metrics *metrics,
               const ms_host *host) {
    return ms_stack_measure(ms_default_grid(rows, cols), 1, board, metrics, NULL, host);
}
