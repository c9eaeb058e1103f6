/* What it takes to clear each board of a stack from its start: whether deduction will do, or its
 * grade. */
#include "../base/stack.h"
#include "../board/count.h"
#include "grader.h"
#include "solvable.h"

enum { JUDGING_CELL_NANOSECONDS = 10, GRADING_CELL_NANOSECONDS = 50 };

typedef struct {
    ms_stack stack;
    const uint8_t *boards;
    const ms_cell *starts;
    size_t start_count;
    bool *solvable;
    uint8_t *grades;
} verdict_job;

/* A checked copy of the board that a walk is at. */
typedef struct {
    uint8_t *cells;
    int32_t mines, start;
} own_board;

static bool copy_on(const verdict_job *job, ms_walk *walk, ms_solver *solver, own_board *board) {
    ms_grid grid = job->stack.grid;
    if (!ms_walk_on(walk)) return false;
    ms_cell start = job->starts[ms_one_or_each(job->start_count, walk->at)];
    if (!ms_can_start(grid, start)) return walk->error = MS_ERROR_CELL, false;
    if (!board->cells && !(board->cells = malloc(ms_area(grid))))
        return walk->error = MS_ERROR_MEMORY, false;
    board->start = start.row * grid.cols + start.col;
    board->mines = ms_copy_board(grid, job->boards + walk->at * ms_area(grid), board->cells);
    ms_allow_steps(solver, MS_STEPS_PER_TASK);
    return !(walk->error = MS_MIN(board->mines, MS_OK));
}

static void judge_each(const void *opaque, ms_walk *walk) {
    const verdict_job *job = opaque;
    ms_judge judge;
    own_board board = {0};
    walk->error = ms_judge_init(&judge, job->stack.grid, job->stack.host);
    while (copy_on(job, walk, &judge.solver, &board)) {
        int cleared = ms_clears(&judge, board.cells, board.mines, board.start);
        job->solvable[walk->at] = cleared > 0;
        walk->error = MS_MIN(cleared, MS_OK);
    }
    free(board.cells);
    ms_solver_release(&judge.solver);
}

static void grade_each(const void *opaque, ms_walk *walk) {
    const verdict_job *job = opaque;
    ms_grader grader;
    own_board board = {0};
    walk->error = ms_grader_init(&grader, job->stack.grid, job->stack.host);
    while (copy_on(job, walk, &grader.solver, &board)) {
        job->grades[walk->at] = MS_GUESS;
        if (board.cells[board.start] == MS_MINE) continue;
        ms_grader_start(&grader, board.cells, board.mines, board.start, MS_EXTREME);
        int cleared = ms_grader_run(&grader);
        if (cleared > 0) job->grades[walk->at] = (uint8_t)grader.needed;
        walk->error = MS_MIN(cleared, MS_OK);
    }
    free(board.cells);
    ms_grader_release(&grader);
}

int ms_stack_is_solvable(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                         size_t start_count, bool *solvable, size_t *fault, const ms_host *host) {
    if (!ms_is_one_or_each(start_count, count)) return ms_blame(MS_ERROR_ARGUMENT, count, fault);
    verdict_job job = {{grid, count, host}, boards, starts, start_count, solvable, NULL};
    return ms_run_stack(&job.stack, judge_each, JUDGING_CELL_NANOSECONDS, fault);
}

int ms_stack_grade(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                   size_t start_count, uint8_t *grades, size_t *fault, const ms_host *host) {
    if (!ms_is_one_or_each(start_count, count)) return ms_blame(MS_ERROR_ARGUMENT, count, fault);
    verdict_job job = {{grid, count, host}, boards, starts, start_count, NULL, grades};
    return ms_run_stack(&job.stack, grade_each, GRADING_CELL_NANOSECONDS, fault);
}

int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                   const ms_host *host) {
    bool solvable;
    int error = ms_stack_is_solvable(ms_default_grid(rows, cols), 1, board, &start, 1, &solvable,
                                     NULL, host);
    return error ? error : solvable;
}
