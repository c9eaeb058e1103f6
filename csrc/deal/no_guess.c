#include "no_guess.h"

#include "../board/count.h"
#include "../board/place.h"
#include "../solver/attempt.h"

enum { STEPS_PER_DRAW = 100 }; /* besides one for each cell */

int ms_deal_solvable(const ms_options *options, int32_t start, uint8_t *board,
                     const ms_host *host) {
    ms_random random = ms_random_stream(options->seed, options->index);
    ms_solver solver;
    int result = ms_solver_init(&solver, options->rows, options->cols, host);
    while (result == 0) {
        result = ms_spend(&solver, STEPS_PER_DRAW + ms_cell_count(options));
        if (!result) result = ms_place(options, start, &random, MS_MINE, board, host);
        if (!result) result = ms_count(options->rows, options->cols, board, MS_MINE, board, host);
        if (!result) result = ms_clears(&solver, board, options->mines, start);
    }
    ms_solver_release(&solver);
    return MS_MIN(result, MS_OK);
}
