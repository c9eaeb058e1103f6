/* Whole games. The attempt holds the board, and the player only the position. */
#include "simulate.h"

#include "../base/stack.h"
#include "../deal/generate.h"
#include "../solver/attempt.h"
#include "player.h"

enum { CELL_NANOSECONDS = 500 };

typedef struct {
    ms_stack stack;
    const ms_options *options;
    ms_cell start;
    bool *won;
    size_t *wins; /* for each part */
} simulation;

/* A corner is likeliest to be a zero. With a zero promised, a little way in opens the most, and
 * measured win rates favour a step further once the mines are dense. */
ms_cell ms_first_cell(const ms_options *options) {
    enum { LEAST_SIDE = 5, DENSE_PERCENT = 18, SPARSE_INSET = 2, DENSE_INSET = 3 };
    ms_grid grid = ms_grid_of(options);
    if (!ms_needs_opening(options) || MS_MIN(options->rows, options->cols) < LEAST_SIDE)
        return ms_cell_at(grid, ms_loneliest(grid));
    bool dense = options->mines * (int64_t)100 >= ms_playable(grid) * (int64_t)DENSE_PERCENT;
    int32_t inset = dense ? DENSE_INSET : SPARSE_INSET;
    ms_cell cell = {MS_MIN(inset, (options->rows - 1) / 2), MS_MIN(inset, (options->cols - 1) / 2)};
    return ms_can_start(grid, cell) ? cell : ms_cell_at(grid, ms_roomiest(grid));
}

/* Returns the final ms_status, or an error. */
static int play(ms_player *player, const ms_options *options, ms_cell start, uint8_t *board) {
    ms_solver *solver = &player->solver;
    int error = ms_deal(options, ms_cell_number(options, &start), board, solver->host);
    if (error) return error;
    ms_attempt attempt = ms_attempt_start(solver, board, options->mines);
    for (int32_t spot = ms_spot_at(&solver->position, start.row, start.col); spot > 0;) {
        ms_allow_steps(solver, MS_STEPS_PER_TASK);
        int status = ms_attempt_open(&attempt, spot);
        if (status != MS_PLAYING) return status;
        error = spot = ms_choose_guess(player);
    }
    return error;
}

static void play_each(const void *opaque, ms_walk *walk) {
    const simulation *job = opaque;
    ms_options options = *job->options;
    ms_player player = {0};
    uint8_t *board = NULL;
    walk->error = ms_solver_init(&player.solver, job->stack.grid, job->stack.host);
    if (!walk->error) walk->error = ms_player_init(&player);
    if (!walk->error && !(board = malloc(ms_area(job->stack.grid)))) walk->error = MS_ERROR_MEMORY;
    size_t wins = 0;
    while (ms_walk_on(walk)) {
        options.index = job->options->index + walk->at;
        int result = play(&player, &options, job->start, board);
        wins += result == MS_WON;
        if (job->won) job->won[walk->at] = result == MS_WON;
        walk->error = MS_MIN(result, MS_OK);
    }
    job->wins[walk->part] += wins;
    free(board);
    ms_player_release(&player);
}

int ms_simulate_from(const ms_options *options, const ms_cell *start, size_t games, size_t *wins,
                     bool *won, size_t *fault, const ms_host *host) {
    int error =
        options->rule == MS_RULE_CASCADE ? ms_check_one_life_options(options) : MS_ERROR_ARGUMENT;
    if (!error && start) error = ms_check_board_options(options, start);
    if (error) return ms_blame(error, games, fault);
    size_t by_part[MS_MOST_PARTS] = {0};
    simulation job = {{ms_grid_of(options), games, host},
                      options,
                      start ? *start : ms_first_cell(options),
                      won,
                      by_part};
    if ((error = ms_run_stack(&job.stack, play_each, CELL_NANOSECONDS, fault))) return error;
    *wins = 0;
    for (int part = 0; part < MS_MOST_PARTS; part++) *wins += by_part[part];
    return MS_OK;
}

int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host) {
    return ms_simulate_from(options, NULL, games, wins, NULL, NULL, host);
}
