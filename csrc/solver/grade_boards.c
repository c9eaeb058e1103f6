/* Finds what it takes to clear each board of a stack from its start or its view: either just
 * whether deduction is enough, or the board's grade. */
#include "../base/stack.h"
#include "../board/count.h"
#include "../board/flaws.h"
#include "grader.h"
#include "solvable.h"

enum { JUDGING_CELL_NANOSECONDS = 10, GRADING_CELL_NANOSECONDS = 50 };

typedef struct {
    msi_stack stack;
    const uint8_t *boards;
    const ms_cell *starts;
    size_t start_count;
    const uint8_t *views; /* in place of the starts, or NULL */
    bool hides_total;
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
    if (!job->views) {
        ms_cell start = job->starts[msi_one_or_each(job->start_count, index)];
        if (!msi_can_start(grid, start)) return MS_ERROR_CELL;
        board->start = start.row * grid.cols + start.col;
    }
    if (!board->cells) board->cells = malloc(msi_area(grid));
    if (!board->cells) return MS_ERROR_MEMORY;
    int32_t mines = msi_copy_board(grid, job->boards + index * msi_area(grid), board->cells);
    if (mines < 0) return mines;
    board->mines = mines;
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

/* Returns the grade of the job's board number `index`, or an error. */
static int grade_board(const grading_job *job, size_t index, const own_board *board,
                       msi_grader *grader) {
    int32_t mines = job->hides_total ? MS_NO_TOTAL : board->mines;
    if (job->views) {
        ms_grid grid = job->stack.grid;
        const uint8_t *view = job->views + index * msi_area(grid);
        if (msi_flaw_of_view(grid, view, board->cells).kind) return MS_ERROR_VIEW;
        grader->solver.may_reorder = true; /* no deal starts from a view */
        msi_grader_start_from(grader, board->cells, mines, view, MS_EXTREME);
    } else {
        if (board->cells[board->start] == MS_MINE) return MS_GUESS;
        msi_grader_start(grader, board->cells, mines, board->start, MS_EXTREME);
    }
    int cleared = msi_grader_run(grader);
    if (cleared < 0) return cleared;
    return cleared ? (int)grader->needed : MS_GUESS;
}

/* As msi_clears, but by grading the board. */
static int clears_by_grading(const grading_job *job, size_t index, const own_board *board) {
    msi_grader grader;
    int error = msi_grader_init(&grader, job->stack.grid, job->stack.host);
    int grade = error ? error : grade_board(job, index, board, &grader);
    msi_grader_release(&grader);
    return grade < 0 ? grade : grade < MS_GUESS;
}

static void judge_each(const void *opaque, msi_walk *walk) {
    const grading_job *job = opaque;
    msi_judge judge;
    own_board board = {0};
    walk->error = msi_judge_init(&judge, job->stack.grid, job->stack.host);
    while (copy_next_board(job, walk, &judge.solver, &board)) {
        /* On bits, the judge takes every safe cell to show its number. */
        bool lacks_numbers = memchr(board.cells, MS_SAFE, msi_area(job->stack.grid)) != NULL;
        int cleared = lacks_numbers ? clears_by_grading(job, walk->at, &board)
                                    : msi_clears(&judge, board.cells, board.mines, board.start);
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
        int grade = grade_board(job, walk->at, &board, &grader);
        job->grades[walk->at] = grade < 0 ? MS_GUESS : (uint8_t)grade;
        if (grade < 0) walk->error = grade;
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

int ms_stack_grade_from(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                        size_t start_count, const uint8_t *views, bool total, uint8_t *grades,
                        size_t *fault, const ms_host *host) {
    bool has_both = starts && views;
    bool lacks_starts = !views && (!msi_is_one_or_each(start_count, count) || (count && !starts));
    if (has_both || lacks_starts) return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    grading_job job = {.stack = {grid, count, host},
                       .boards = boards,
                       .starts = starts,
                       .start_count = start_count,
                       .views = views,
                       .hides_total = !total,
                       .grades = grades};
    return msi_run_stack(&job.stack, grade_each, GRADING_CELL_NANOSECONDS, fault);
}

int ms_stack_grade(ms_grid grid, size_t count, const uint8_t *boards, const ms_cell *starts,
                   size_t start_count, uint8_t *grades, size_t *fault, const ms_host *host) {
    return ms_stack_grade_from(grid, count, boards, starts, start_count, NULL, true, grades, fault,
                               host);
}

int ms_is_solvable(int32_t rows, int32_t cols, const uint8_t *board, ms_cell start,
                   const ms_host *host) {
    bool solvable;
    int error = ms_stack_is_solvable(ms_default_grid(rows, cols), 1, board, &start, 1, &solvable,
                                     NULL, host);
    return error ? error : solvable;
}
