/* Whole games. The attempt holds the board, and the player only the position. */
#include "../deal/generate.h"
#include "../solver/attempt.h"
#include "player.h"

enum { NANOSECONDS_PER_CELL = 1000, GAMES_PER_POLL = 64 };

typedef struct {
    const ms_options *options;
    const ms_host *host;
    size_t wins[MS_MOST_PARTS];
} simulation;

/* A corner is likeliest to be a zero. With a zero promised, a little way in opens the most. */
static ms_cell first_cell(const ms_options *options) {
    bool opening = ms_needs_opening(options);
    return opening && options->rows > 3 && options->cols > 3 ? (ms_cell){3, 3} : (ms_cell){0, 0};
}

/* Returns the final ms_status, or an error. */
static int play(ms_player *player, const ms_options *options, uint8_t *board) {
    ms_solver *solver = &player->solver;
    ms_cell start = first_cell(options);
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

static int play_range(void *opaque, int part, size_t first, size_t end) {
    simulation *job = opaque;
    ms_options options = *job->options;
    ms_player player = {0};
    uint8_t *board = NULL;
    int result = ms_solver_init(&player.solver, options.rows, options.cols, job->host);
    if (!result) result = ms_player_init(&player);
    if (!result && !(board = malloc((size_t)ms_cell_count(&options)))) result = MS_ERROR_MEMORY;
    size_t wins = 0;
    for (size_t game = first; game < end && result >= 0; game++) {
        options.index = job->options->index + game;
        result = play(&player, &options, board);
        wins += result == MS_WON;
        if (result >= 0 && game % GAMES_PER_POLL == 0 && ms_interrupted(job->host))
            result = MS_ERROR_INTERRUPTED;
    }
    job->wins[part] = wins;
    free(board);
    ms_player_release(&player);
    return MS_MIN(result, MS_OK);
}

int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host) {
    int error =
        options->rule == MS_RULE_CASCADE ? ms_check_game_options(options) : MS_ERROR_ARGUMENT;
    if (error) return error;
    simulation job = {options, host, {0}};
    int parts = ms_count_parts(host, games, (int64_t)ms_cell_count(options) * NANOSECONDS_PER_CELL);
    if ((error = ms_run_parts(host, parts, games, play_range, &job))) return error;
    *wins = 0;
    for (int part = 0; part < parts; part++) *wins += job.wins[part];
    return MS_OK;
}
