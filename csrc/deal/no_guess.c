#include "no_guess.h"

#include "../board/place.h"

enum { STEPS_PER_DRAW = 100 }; /* besides one for each cell */

static bool has_classic_neighbors(ms_grid grid) {
    ms_grid classic = ms_default_grid(grid.rows, grid.cols);
    for (int32_t cell = 0; cell < grid.rows * grid.cols; cell++) {
        int32_t ours[MS_MOST_NEIGHBORS], theirs[MS_MOST_NEIGHBORS];
        int count = ms_neighbors(grid, cell, ours);
        if (count != ms_neighbors(classic, cell, theirs)) return false;
        if (memcmp(ours, theirs, (size_t)count * sizeof *ours)) return false;
    }
    return true;
}

/* A geometry that spells out the classic board is judged as one, so that it reaches as far. */
int ms_no_guess_judge(ms_judge *judge, const ms_options *options, const ms_host *host) {
    ms_grid grid = ms_grid_of(options);
    if (grid.geometry && has_classic_neighbors(grid)) grid.geometry = NULL;
    return ms_judge_init(judge, grid, host);
}

static int draw_until_solvable(ms_judge *judge, const ms_options *options, int32_t start,
                               int64_t steps, uint8_t *board) {
    const ms_host *host = judge->solver.host;
    ms_random random = ms_random_stream(options->seed, options->index);
    bool counts_each = ms_judge_needs_numbers(judge);
    ms_allow_steps(&judge->solver, steps);
    int result = false;
    while (!result) {
        result = ms_spend(&judge->solver, STEPS_PER_DRAW + ms_cell_count(options));
        if (!result) result = ms_place(options, start, &random, MS_MINE, board, host);
        if (!result && counts_each) result = ms_count(judge->grid, board, MS_MINE, board, host);
        if (!result) result = ms_clears(judge, board, options->mines, start);
    }
    if (result < 0 || counts_each) return MS_MIN(result, MS_OK);
    return ms_count(judge->grid, board, MS_MINE, board, host);
}

int ms_deal_solvable(ms_judge *judge, const ms_options *options, int32_t start, int64_t steps,
                     uint8_t *board) {
    int error = draw_until_solvable(judge, options, start, steps, board);
    if (error != MS_ERROR_TOO_HARD || judge->grid.geometry == options->geometry) return error;
    /* Judging by the geometry's table spends its steps differently, so it may still get there. */
    ms_judge by_table;
    error = ms_judge_init(&by_table, ms_grid_of(options), judge->solver.host);
    if (!error) error = draw_until_solvable(&by_table, options, start, steps, board);
    ms_solver_release(&by_table.solver);
    return error;
}

int ms_deal_no_guess(const ms_options *options, int32_t start, int64_t steps, uint8_t *board,
                     const ms_host *host) {
    ms_judge judge;
    int error = ms_no_guess_judge(&judge, options, host);
    if (!error) error = ms_deal_solvable(&judge, options, start, steps, board);
    ms_solver_release(&judge.solver);
    return error;
}
