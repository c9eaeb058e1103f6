/* Finds what it takes to clear each board of a stack from its start: either just whether deduction
 * is enough, or the board's grade. */
#include "../base/stack.h"
#include "../board/count.h"
#include "grader.h"
#include "solvable.h"

enum { JUDGING_CELL_NANOSECONDS = 10, GRADING_CELL_NANOSECONDS = 50 };

typedef struct {
    msi_stack stack;
    const uint8_t *boards;
    const ms_cell *starts;
    size_t start_count;
    bool *solvable;  /* the answers of judge_each */
    uint8_t *grades; /* the answers of grade_each */
} grading_job;

/* A checked copy of the board that a walk is at. */
typedef struct {
    uint8_t *cells;
    int32_t mines, start;
} own_board;

/* Copies a board of the job and its start. Returns an error or MS_OK. */
static int copy_board(const grading_job *job, size_t index, own_board *board) {
    ms_grid grid = job->stack.grid;
    ms_cell start = job->starts[msi_one_or_each(job->start_count, index)];
    if (!msi_can_start(grid, start)) return MS_ERROR_CELL;
    if (!board->cells) board->cells = malloc(msi_area(grid));
    if (!board->cells) return MS_ERROR_MEMORY;
    int32_t mines = msi_copy_board(grid, job->boards + index * msi_area(grid), board->cells);
    if (mines < 0) return mines;
    board->mines = mines;
    board->start = start.row * grid.cols + start.col;
    return MS_OK;
}

/* As msi_next_grid. It also copies the board, and gives the solver a new allowance of work. */
static bool copy_next_board(const grading_job *job, msi_walk *walk, msi_solver *solver,
                            own_board *board) {
    if (!msi_next_grid(walk)) return false;
    msi_allow_work(solver, MSI_WORK_PER_TASK);
    walk->error = copy_board(job, walk->at, board);
    return !walk->error;
}

static void judge_each(const void *opaque, msi_walk *walk) {
    const grading_job *job = opaque;
    msi_judge judge;
    own_board board = {0};
    walk->error = msi_judge_init(&judge, job->stack.grid, job->stack.host);
    while (copy_next_board(job, walk, &judge.solver, &board)) {
        int cleared = msi_clears(&judge, board.cells, board.mines, board.start);
        job->solvable[walk->at] = cleared > 0;
        if (cleared < 0) walk->error = cleared;
    }
    free(board.cells);
    msi_solver_release(&judge.solver);
}

static void grade_each(const void *opaque, msi_walk *walk) {
    const grading_job *job = opaque;
    msi_grader grader;
    own_board board = {0};
    walk->error = msi_grader_init(&grader, job->stack.grid, job->stack.host);
    while (copy_next_board(job, walk, &grader.solver, &board)) {
        job->grades[walk->at] = MS_GUESS;
        if (board.cells[board.start] == MS_MINE) continue;
        msi_grader_start(&grader, board.cells, board.mines, board.start, MS_EXTREME);
        int cleared = msi_grader_run(&grader);
        if (cleared > 0) job->grades[walk->at] = (uint8_t)grader.needed;
        if (cleared < 0) walk->error = cleared;
    }
    free(board.cells);
    msi_grader_release(&grader);
}

int ms_stack_is_solvable(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                         size_t start_count, bool *solvable, size_t *fault, const ms_host *host) {
    if (!msi_is_one_or_each(start_count, count)) return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    grading_job job = {.stack = {grid, count, host},
                       .boards = boards,
                       .starts = starts,
                       .start_count = start_count,
                       .solvable = solvable};
    return msi_run_stack(&job.stack, judge_each, JUDGING_CELL_NANOSECONDS, fault);
}

int ms_stack_grade(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                   size_t start_count, uint8_t *grades, size_t *fault, const ms_host *host) {
    if (!msi_is_one_or_each(start_count, count)) return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    grading_job job = {.stack = {grid, count, host},
                       .boards = boards,
                       .starts = starts,
                       .start_count = start_count,
                       .grades = grades};
    return msi_run_stack(&job.stack, grade_each, GRADING_CELL_NANOSECONDS, fault);
}

int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                   const ms_host *host) {
    bool solvable;
    int error = ms_stack_is_solvable(ms_default_grid(rows, cols), 1, board, &start, 1, &solvable,
                                     NULL, host);
    return error ? error : solvable;
}
