#include "no_guess.h"

#include "../board/count.h"
#include "../board/place.h"
#include "../solver/solvable.h"

enum { STEPS_PER_DRAW = 100 }; /* besides one for each cell */

int ms_deal_solvable(const ms_options *options, int32_t start, uint8_t *board,
                     const ms_host *host) {
    ms_random random = ms_random_stream(options->seed, options->index);
    ms_judge judge;
    int result = ms_judge_init(&judge, ms_grid_of(options), host);
    while (result == 0) {
        result = ms_spend(&judge.solver, STEPS_PER_DRAW + ms_cell_count(options));
        if (!result) result = ms_place(options, start, &random, MS_MINE, board, host);
        if (!result && ms_judge_needs_numbers(&judge))
            result = ms_count(options->rows, options->cols, board, MS_MINE, board, host);
        if (!result) result = ms_clears(&judge, board, options->mines, start);
    }
    ms_solver_release(&judge.solver);
    if (result > 0 && !ms_judge_needs_numbers(&judge))
        result = ms_count(options->rows, options->cols, board, MS_MINE, board, host);
    return MS_MIN(result, MS_OK);
}
