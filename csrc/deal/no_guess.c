/* Rejection sampling: draw boards until the solver clears one from the first click. */
#include "no_guess.h"

#include "../board/place.h"

enum { WORK_PER_DRAW = 100 }; /* besides one for each cell */

static bool has_classic_neighbors(ms_grid grid) {
    ms_grid classic = ms_default_grid(grid.rows, grid.cols);
    for (int32_t cell = 0; cell < grid.rows * grid.cols; cell++) {
        int32_t ours[MS_MAX_NEIGHBORS], theirs[MS_MAX_NEIGHBORS];
        int count = msi_neighbors(grid, cell, ours);
        if (count != msi_neighbors(classic, cell, theirs)) return false;
        if (memcmp(ours, theirs, (size_t)count * sizeof *ours)) return false;
    }
    return true;
}

/* A geometry that spells out the classic board is judged as the classic board, so that it gets as
 * far within the limit on work. */
int msi_no_guess_judge(msi_judge *judge, const ms_options *options, const ms_host *host) {
    ms_grid grid = msi_grid_of(options);
    if (grid.geometry && has_classic_neighbors(grid)) grid.geometry = NULL;
    return msi_judge_init(judge, grid, host);
}

/* Draws one board. Returns whether the solver clears it, or an error. The board has its numbers
 * only if the judge needs them. */
static int draw_and_judge(msi_judge *judge, const ms_options *options, int32_t start,
                          msi_random *random, uint8_t *board) {
    const ms_host *host = judge->solver.host;
    int error = msi_spend(&judge->solver, WORK_PER_DRAW + msi_cell_count(options));
    if (error) return error;
    error = msi_place(options, start, random, MS_MINE, board, host);
    if (error) return error;
    if (msi_judge_needs_numbers(judge)) {
        error = msi_count_board(judge->grid, board, MS_MINE, board, host);
        if (error) return error;
    }
    return msi_clears(judge, board, options->mines, start);
}

static int draw_until_solvable(msi_judge *judge, const ms_options *options, int32_t start,
                               int64_t work_limit, uint8_t *board) {
    msi_random random = msi_random_stream(options->seed, options->index);
    msi_allow_work(&judge->solver, work_limit);
    int cleared = false;
    while (!cleared) {
        cleared = draw_and_judge(judge, options, start, &random, board);
        if (cleared < 0) return cleared;
    }
    if (msi_judge_needs_numbers(judge)) return MS_OK; /* already counted */
    return msi_count_board(judge->grid, board, MS_MINE, board, judge->solver.host);
}

int msi_deal_solvable(msi_judge *judge, const ms_options *options, int32_t start,
                      int64_t work_limit, uint8_t *board) {
    int error = draw_until_solvable(judge, options, start, work_limit, board);
    bool ignored_geometry = judge->grid.geometry != options->geometry;
    if (error != MS_ERROR_TOO_HARD || !ignored_geometry) return error;
    /* Judging by the geometry's table counts its work differently, so it may still succeed. */
    msi_judge by_table;
    error = msi_judge_init(&by_table, msi_grid_of(options), judge->solver.host);
    if (!error) error = draw_until_solvable(&by_table, options, start, work_limit, board);
    msi_solver_release(&by_table.solver);
    return error;
}

int msi_deal_no_guess(const ms_options *options, int32_t start, int64_t work_limit, uint8_t *board,
                      const ms_host *host) {
    msi_judge judge;
    int error = msi_no_guess_judge(&judge, options, host);
    if (!error) error = msi_deal_solvable(&judge, options, start, work_limit, board);
    msi_solver_release(&judge.solver);
    return error;
}
