#include "no_guess.h"

#include "../board/place.h"

enum { STEPS_PER_DRAW = 100 }; /* besides one for each cell */

int ms_deal_solvable(ms_judge *judge, const ms_options *options, int32_t start, uint8_t *board) {
    const ms_host *host = judge->solver.host;
    ms_random random = ms_random_stream(options->seed, options->index);
    bool counts_each = ms_judge_needs_numbers(judge);
    ms_allow_steps(&judge->solver, MS_STEPS_PER_TASK);
    int result = false;
    while (!result) {
        result = ms_spend(&judge->solver, STEPS_PER_DRAW + ms_cell_count(options));
        if (!result) result = ms_place(options, start, &random, MS_MINE, board, host);
        if (!result && counts_each)
            result = ms_count(ms_grid_of(options), board, MS_MINE, board, host);
        if (!result) result = ms_clears(judge, board, options->mines, start);
    }
    if (result < 0 || counts_each) return MS_MIN(result, MS_OK);
    return ms_count(ms_grid_of(options), board, MS_MINE, board, host);
}
