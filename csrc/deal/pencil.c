#include "pencil.h"

#include "../base/stack.h"
#include "../board/place.h"
#include "pencil_check.h"

enum { WORK_PER_BOARD = 200, WORK_PER_CELL = 10, WORK_PER_DRAW = 4 };

/* The limit rises with the square of the cells, as the work of one puzzle does. */
enum { WORK_PER_CELL_PAIR = 8 };

/* A rough cost, for deciding whether threads would pay. */
enum { NANOSECONDS_PER_CELL = 5000 };

typedef struct {
    msi_stack stack;
    ms_options options; /* of the plain boards that the puzzles are made from */
    ms_difficulty lowest, highest;
    bool total;
    uint8_t *views, *boards, *causes;
} pencil_job;

typedef struct {
    const pencil_job *job;
    msi_checker checker;
    msi_random random;
    uint8_t *view, *board;
    int32_t *order; /* the safe cells, in the order in which their numbers are tried */
    msi_pencil_cause cause;
} maker;

/* ---- The board, which is at first MS_MINE on its mines and 0 elsewhere ---- */

static bool is_walled_in(ms_grid grid, const uint8_t *board, int32_t cell) {
    if (board[cell] != MS_MINE) return false;
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(grid, cell, around);
    for (int i = 0; i < count; i++)
        if (board[around[i]] != MS_MINE) return false;
    return true;
}

/* Draws the cell itself or one of its neighbours. */
static int32_t draw_cell_near(maker *making, int32_t cell) {
    int32_t choices[1 + MS_MAX_NEIGHBORS] = {cell};
    int count = 1 + msi_neighbors(making->job->stack.grid, cell, choices + 1);
    return choices[msi_random_below(&making->random, count)];
}

/* Swaps a mine with a drawn safe cell, of which there must be one. */
static void move_mine(maker *making, int32_t from) {
    ms_grid grid = making->job->stack.grid;
    int32_t to;
    do {
        to = msi_random_below(&making->random, (int32_t)msi_area(grid));
        making->checker.deducer.solver.work += WORK_PER_DRAW;
    } while (making->board[to] == MS_MINE || msi_is_hole(grid, to));
    making->board[to] = MS_MINE;
    making->board[from] = 0;
}

/* Without the total, nothing can prove a mine that is beside no number. */
static int move_walled_in_mines(maker *making) {
    ms_grid grid = making->job->stack.grid;
    int32_t cells = (int32_t)msi_area(grid);
    if (msi_safe_count(&making->job->options) == 0) return MS_ERROR_TOO_HARD;
    bool moved = true;
    while (moved) {
        moved = false;
        for (int32_t cell = 0; cell < cells; cell++) {
            int error = msi_spend(&making->checker.deducer.solver, WORK_PER_CELL);
            if (error) return error;
            if (!is_walled_in(grid, making->board, cell)) continue;
            move_mine(making, draw_cell_near(making, cell));
            moved = true;
        }
    }
    return MS_OK;
}

static int deal_board(maker *making) {
    const pencil_job *job = making->job;
    const ms_host *host = job->stack.host;
    int64_t cells = msi_cell_count(&job->options);
    int error = msi_spend(&making->checker.deducer.solver, WORK_PER_BOARD + WORK_PER_CELL * cells);
    if (error) return error;
    error = msi_place(&job->options, MSI_NO_CELL, &making->random, MS_MINE, making->board, host);
    if (error) return error;
    if (!job->total) error = move_walled_in_mines(making);
    if (error) return error;
    return msi_count_board(job->stack.grid, making->board, MS_MINE, making->board, host);
}

/* ---- The view ---- */

/* Shows every number, and shuffles their cells into `order` by the inside-out Fisher-Yates. */
static void show_numbers(maker *making) {
    int32_t listed = 0;
    for (int32_t cell = 0; cell < msi_cell_count(&making->job->options); cell++) {
        uint8_t code = making->board[cell];
        making->view[cell] = code == MS_MINE ? MS_HIDDEN : code;
        if (!msi_is_number(code)) continue;
        int32_t place = msi_random_below(&making->random, listed + 1);
        if (place < listed) making->order[listed] = making->order[place];
        making->order[place] = cell;
        listed++;
    }
}

/* Hides each number without which steps up to `level` still decide every cell. One pass is enough,
 * since hiding more can never make a number spare. */
static int hide_spare_numbers(maker *making, ms_difficulty level) {
    for (int32_t i = 0; i < msi_safe_count(&making->job->options); i++) {
        int32_t cell = making->order[i];
        if (making->view[cell] == MS_HIDDEN) continue;
        making->view[cell] = MS_HIDDEN;
        int is_spare = msi_still_decides_all(&making->checker, making->view, cell, level);
        if (is_spare < 0) return is_spare;
        if (!is_spare) making->view[cell] = making->board[cell];
    }
    return MS_OK;
}

/* Returns whether the view's grade is below the lowest, or an error. */
static int is_too_easy(maker *making) {
    const pencil_job *job = making->job;
    if (job->lowest > MS_EASY)
        return msi_decides_all(&making->checker, making->view, (ms_difficulty)(job->lowest - 1));
    bool has_hidden_cell = memchr(making->view, MS_HIDDEN, msi_area(job->stack.grid)) != NULL;
    return !has_hidden_cell;
}

/* Makes the puzzle of the board in hand. Returns whether it is hard enough, or an error. */
static int try_board(maker *making) {
    ms_difficulty highest = making->job->highest;
    msi_checker_set_board(&making->checker, making->board);
    show_numbers(making);
    int error = hide_spare_numbers(making, MS_EASY);
    if (error) return error;
    if (highest > MS_EASY) error = hide_spare_numbers(making, highest);
    if (error) return error;
    int too_easy = is_too_easy(making);
    return too_easy < 0 ? too_easy : !too_easy;
}

static int make_puzzle(maker *making, size_t at) {
    const pencil_job *job = making->job;
    making->view = job->views + at * msi_area(job->stack.grid);
    making->board = job->boards + at * msi_area(job->stack.grid);
    making->random = msi_random_stream(job->options.seed, job->options.index + at);
    int64_t cells = msi_cell_count(&job->options);
    msi_allow_work(&making->checker.deducer.solver,
                   MSI_WORK_PER_TASK + WORK_PER_CELL_PAIR * cells * cells);
    making->cause = MSI_PENCIL_TOO_DENSE;
    for (;;) {
        int error = deal_board(making);
        if (error) return error;
        if (making->cause == MSI_PENCIL_TOO_DENSE) making->cause = MSI_PENCIL_UNFINISHED;
        int found = try_board(making);
        if (found < 0) return found;
        if (found) return MS_OK;
        making->cause = MSI_PENCIL_TOO_EASY;
    }
}

/* ---- Stacks ---- */

static int start_maker(maker *making) {
    const pencil_job *job = making->job;
    ms_grid grid = job->stack.grid;
    if (msi_area(grid) > MSI_MOST_PENCIL_CELLS) return MS_ERROR_TOO_HARD;
    making->order = malloc(msi_area(grid) * sizeof *making->order);
    if (!making->order) return MS_ERROR_MEMORY;
    int32_t mines = job->total ? job->options.mines : MS_NO_TOTAL;
    return msi_checker_init(&making->checker, grid, mines, job->stack.host);
}

static void make_puzzles(const void *opaque, msi_walk *walk) {
    const pencil_job *job = opaque;
    maker making = {.job = job, .cause = MSI_PENCIL_TOO_LARGE};
    int start_error = start_maker(&making);
    while (msi_next_grid(walk)) {
        walk->error = start_error ? start_error : make_puzzle(&making, walk->at);
        if (job->causes) job->causes[walk->at] = (uint8_t)making.cause;
    }
    msi_checker_release(&making.checker);
    free(making.order);
}

static ms_options plain_options(const ms_options *options) {
    ms_options plain = ms_default_options(options->rows, options->cols, options->mines);
    plain.seed = options->seed;
    plain.index = options->index;
    plain.geometry = options->geometry;
    return plain;
}

static bool is_grade(ms_difficulty level) {
    return level >= MS_EASY && level <= MS_EXTREME;
}

static bool takes_any_grade(const ms_options *options) {
    return options->easiest == MS_UNGRADED && options->hardest == MS_UNGRADED;
}

msi_flaw msi_flaw_of_pencil_options(const ms_options *options) {
    bool are_grades = is_grade(options->easiest) && is_grade(options->hardest);
    if (!are_grades && !takes_any_grade(options)) return (msi_flaw){.kind = MSI_UNKNOWN_OPTION};
    if (options->easiest > options->hardest) return (msi_flaw){.kind = MSI_GRADES_OUT_OF_ORDER};
    ms_options plain = plain_options(options);
    return msi_flaw_of_board_options(&plain, NULL);
}

int msi_pencil_puzzles(const ms_options *options, bool total, size_t count, uint8_t *views,
                       uint8_t *boards, size_t *fault, uint8_t *causes, const ms_host *host) {
    pencil_job job = {
        .stack = {msi_grid_of(options), count, host},
        .options = plain_options(options),
        .lowest = takes_any_grade(options) ? MS_EASY : options->easiest,
        .highest = takes_any_grade(options) ? MS_EXTREME : options->hardest,
        .total = total,
        .views = views,
        .boards = boards,
        .causes = causes,
    };
    int error = msi_check_board_options(&job.options, NULL);
    if (error) return msi_blame(error, count, fault);
    if (msi_flaw_of_pencil_options(options).kind != MSI_FLAWLESS)
        return msi_blame(MS_ERROR_ARGUMENT, count, fault);
    return msi_run_stack(&job.stack, make_puzzles, NANOSECONDS_PER_CELL, fault);
}

int ms_pencil_puzzles(const ms_options *options, bool total, size_t count, uint8_t *views,
                      uint8_t *boards, size_t *fault, const ms_host *host) {
    return msi_pencil_puzzles(options, total, count, views, boards, fault, NULL, host);
}
