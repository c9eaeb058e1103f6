#include "solvable.h"

#include "../base/stack.h"
#include "../board/count.h"
#include "attempt.h"
#include "bit_attempt.h"

enum { CELL_NANOSECONDS = 10 };

int ms_judge_init(ms_judge *judge, ms_grid grid, const ms_host *host) {
    judge->grid = grid;
    judge->bits = ms_bitgrid_either_way(grid);
    if (judge->bits.height) grid = ms_default_grid(judge->bits.rows, judge->bits.cols);
    return ms_solver_init(&judge->solver, grid, host);
}

int ms_clears(ms_judge *judge, const uint8_t *board, int32_t mines, int32_t start) {
    ms_cell cell = {start / judge->grid.cols, start % judge->grid.cols};
    if (!judge->bits.height) {
        ms_attempt attempt = ms_attempt_start(&judge->solver, board, mines);
        int status =
            ms_attempt_open(&attempt, ms_spot_at(&judge->solver.position, cell.row, cell.col));
        return status < 0 ? status : status == MS_WON;
    }
    if (judge->bits.cols == judge->grid.cols)
        return ms_bits_clear(&judge->solver, &judge->bits, board, cell);
    uint8_t turned[MS_BITGRID_CELLS];
    ms_transpose(judge->grid, board, turned);
    return ms_bits_clear(&judge->solver, &judge->bits, turned, (ms_cell){cell.col, cell.row});
}

typedef struct {
    ms_stack stack;
    const uint8_t *boards;
    const ms_cell *starts;
    size_t start_count;
    bool *solvable;
} solvable_job;

static int judge_one(const solvable_job *job, size_t index, ms_judge *judge, uint8_t *copy) {
    ms_grid grid = job->stack.grid;
    ms_cell start = job->starts[ms_one_or_each(job->start_count, index)];
    if (!ms_can_start(grid, start)) return MS_ERROR_CELL;
    int32_t mines = ms_copy_board(grid, job->boards + index * ms_area(grid), copy);
    ms_allow_steps(&judge->solver, MS_STEPS_PER_TASK);
    int result =
        mines < 0 ? mines : ms_clears(judge, copy, mines, start.row * grid.cols + start.col);
    job->solvable[index] = result > 0;
    return MS_MIN(result, MS_OK);
}

static void judge_each(const void *opaque, ms_walk *walk) {
    const solvable_job *job = opaque;
    ms_judge judge;
    uint8_t *copy = NULL;
    walk->error = ms_judge_init(&judge, job->stack.grid, job->stack.host);
    if (!walk->error && !(copy = malloc(ms_area(job->stack.grid)))) walk->error = MS_ERROR_MEMORY;
    while (ms_walk_on(walk)) walk->error = judge_one(job, walk->at, &judge, copy);
    free(copy);
    ms_solver_release(&judge.solver);
}

int ms_stack_is_solvable(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                         size_t start_count, bool *solvable, size_t *fault, const ms_host *host) {
    if (!ms_is_one_or_each(start_count, count)) return ms_blame(MS_ERROR_ARGUMENT, count, fault);
    solvable_job job = {{grid, count, host}, boards, starts, start_count, solvable};
    return ms_run_stack(&job.stack, judge_each, CELL_NANOSECONDS, fault);
}

int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                   const ms_host *host) {
    bool solvable;
    int error = ms_stack_is_solvable(ms_default_grid(rows, cols), 1, board, &start, 1, &solvable,
                                     NULL, host);
    return error ? error : solvable;
}
