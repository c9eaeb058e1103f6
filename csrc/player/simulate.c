/* Plays whole games. Only the attempt sees the board, so the player cannot cheat. */
#include "simulate.h"

#include "../base/stack.h"
#include "../deal/generate.h"
#include "../solver/attempt.h"
#include "player.h"

enum { CELL_NANOSECONDS = 500 };

typedef struct {
    msi_stack stack;
    const ms_options *options;
    ms_cell start;
    bool *won;    /* for each game, or NULL */
    size_t *wins; /* for each part of the job, so that threads share no counter */
} simulation;

/* A corner is likeliest to be a zero. If the options promise a zero, a cell a little way in opens
 * the most. Measured win rates favour one cell further in when the mines are dense. */
ms_cell msi_first_cell(const ms_options *options) {
    enum { LEAST_SIDE = 5, DENSE_PERCENT = 18, SPARSE_INSET = 2, DENSE_INSET = 3 };
    ms_grid grid = msi_grid_of(options);
    if (!msi_needs_opening(options) || MSI_MIN(options->rows, options->cols) < LEAST_SIDE)
        return msi_cell_at(grid, msi_least_connected(grid));
    bool dense = options->mines * (int64_t)100 >= msi_playable(grid) * (int64_t)DENSE_PERCENT;
    int32_t inset = dense ? DENSE_INSET : SPARSE_INSET;
    ms_cell cell = {MSI_MIN(inset, (options->rows - 1) / 2),
                    MSI_MIN(inset, (options->cols - 1) / 2)};
    return msi_can_start(grid, cell) ? cell : msi_cell_at(grid, msi_most_connected(grid));
}

/* Returns the final ms_status, or an error. */
static int play(msi_player *player, const ms_options *options, ms_cell start, uint8_t *board) {
    msi_solver *solver = &player->solver;
    int error = msi_deal(options, msi_cell_number(options, &start), board, solver->host);
    if (error) return error;
    msi_attempt attempt = msi_attempt_start(solver, board, options->mines);
    int32_t spot = msi_spot_at(&solver->position, start.row, start.col);
    for (;;) {
        msi_allow_work(solver, MSI_WORK_PER_TASK);
        int status = msi_attempt_open(&attempt, spot); /* and all that can be deduced after it */
        if (status != MS_PLAYING) return status;
        spot = msi_choose_guess(player);
        if (spot <= 0) return spot;
    }
}

static void play_each(const void *opaque, msi_walk *walk) {
    const simulation *job = opaque;
    ms_options options = *job->options;
    msi_player player = {0};
    uint8_t *board = NULL;
    walk->error = msi_solver_init(&player.solver, job->stack.grid, job->stack.host);
    if (!walk->error) walk->error = msi_player_init(&player);
    if (!walk->error) {
        board = malloc(msi_area(job->stack.grid));
        if (!board) walk->error = MS_ERROR_MEMORY;
    }
    size_t wins = 0;
    while (msi_next_grid(walk)) {
        options.index = job->options->index + walk->at;
        int result = play(&player, &options, job->start, board);
        if (result == MS_WON) wins++;
        if (job->won) job->won[walk->at] = result == MS_WON;
        if (result < 0) walk->error = result;
    }
    job->wins[walk->part] += wins;
    free(board);
    msi_player_release(&player);
}

int ms_simulate_from(const ms_options *options, const ms_cell *start, size_t games, size_t *wins,
                     bool *won, size_t *fault, const ms_host *host) {
    if (options->rule != MS_RULE_CASCADE) return msi_blame(MS_ERROR_ARGUMENT, games, fault);
    int error = msi_check_one_life_options(options);
    if (!error && start) error = msi_check_board_options(options, start);
    if (error) return msi_blame(error, games, fault);
    size_t by_part[MSI_MOST_PARTS] = {0};
    simulation job = {
        .stack = {msi_grid_of(options), games, host},
        .options = options,
        .start = start ? *start : msi_first_cell(options),
        .won = won,
        .wins = by_part,
    };
    error = msi_run_stack(&job.stack, play_each, CELL_NANOSECONDS, fault);
    if (error) return error;
    *wins = 0;
    for (int part = 0; part < MSI_MOST_PARTS; part++) *wins += by_part[part];
    return MS_OK;
}

int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host) {
    return ms_simulate_from(options, NULL, games, wins, NULL, NULL, host);
}
