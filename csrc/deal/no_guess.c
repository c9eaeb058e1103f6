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

/* A geometry that spells out the classic board is judged as one, so that it reaches as far. */
int msi_no_guess_judge(msi_judge *judge, const ms_options *options, const ms_host *host) {
    ms_grid grid = msi_grid_of(options);
    if (grid.geometry && has_classic_neighbors(grid)) grid.geometry = NULL;
    return msi_judge_init(judge, grid, host);
}

static int draw_until_solvable(msi_judge *judge, const ms_options *options, int32_t start,
                               int64_t steps, uint8_t *board) {
    const ms_host *host = judge->solver.host;
    msi_random random = msi_random_stream(options->seed, options->index);
    bool counts_each = msi_judge_needs_numbers(judge);
    msi_allow_work(&judge->solver, steps);
    int result = false;
    while (!result) {
        result = msi_spend(&judge->solver, WORK_PER_DRAW + msi_cell_count(options));
        if (!result) result = msi_place(options, start, &random, MS_MINE, board, host);
        if (!result && counts_each)
            result = msi_count_board(judge->grid, board, MS_MINE, board, host);
        if (!result) result = msi_clears(judge, board, options->mines, start);
    }
    if (result < 0 || counts_each) return MSI_MIN(result, MS_OK);
    return msi_count_board(judge->grid, board, MS_MINE, board, host);
}

int msi_deal_solvable(msi_judge *judge, const ms_options *options, int32_t start, int64_t steps,
                      uint8_t *board) {
    int error = draw_until_solvable(judge, options, start, steps, board);
    if (error != MS_ERROR_TOO_HARD || judge->grid.geometry == options->geometry) return error;
    /* Judging by the geometry's table spends its steps differently, so it may still get there. */
    msi_judge by_table;
    error = msi_judge_init(&by_table, msi_grid_of(options), judge->solver.host);
    if (!error) error = draw_until_solvable(&by_table, options, start, steps, board);
    msi_solver_release(&by_table.solver);
    return error;
}

int msi_deal_no_guess(const ms_options *options, int32_t start, int64_t steps, uint8_t *board,
                      const ms_host *host) {
    msi_judge judge;
    int error = msi_no_guess_judge(&judge, options, host);
    if (!error) error = msi_deal_solvable(&judge, options, start, steps, board);
    msi_solver_release(&judge.solver);
    return error;
}
