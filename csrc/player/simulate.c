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
    ms_records records;
    size_t *wins; /* for each part of the job, so that threads share no counter */
} simulation;

/* One game's entries of ms_records. */
typedef struct {
    bool won;
    int32_t safe_left, guesses, stuck_at;
} game_record;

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

/* Fills in the record, which must start as zeros. Returns MS_OK or an error. */
static int play(msi_player *player, const ms_options *options, ms_cell start, uint8_t *board,
                game_record *record) {
    msi_solver *solver = &player->solver;
    int error = msi_deal(options, msi_cell_number(options, &start), board, solver->host);
    if (error) return error;
    msi_attempt attempt = msi_attempt_start(solver, board, options->mines);
    int32_t spot = msi_spot_at(&solver->position, start.row, start.col);
    for (;;) {
        msi_allow_work(solver, MSI_WORK_PER_TASK);
        int status = msi_attempt_open(&attempt, spot); /* and all that can be deduced after it */
        if (status < 0) return status;
        record->won = status == MS_WON;
        record->safe_left = attempt.safe_left;
        if (status != MS_PLAYING) return MS_OK;
        spot = msi_choose_guess(player);
        if (spot <= 0) return spot;
        if (record->guesses == 0) record->stuck_at = attempt.safe_left;
        record->guesses++;
    }
}

static void store(const ms_records *records, size_t game, game_record record) {
    if (records->won) records->won[game] = record.won;
    if (records->safe_left) records->safe_left[game] = record.safe_left;
    if (records->guesses) records->guesses[game] = record.guesses;
    if (records->stuck_at) records->stuck_at[game] = record.stuck_at;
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
        game_record record = {0};
        walk->error = play(&player, &options, job->start, board, &record);
        if (record.won) wins++;
        store(&job->records, walk->at, record);
    }
    job->wins[walk->part] += wins;
    free(board);
    msi_player_release(&player);
}

int ms_simulate_records(const ms_options *options, const ms_cell *start, size_t games, size_t *wins,
                        const ms_records *records, size_t *fault, const ms_host *host) {
    if (options->rule != MS_RULE_CASCADE) return msi_blame(MS_ERROR_ARGUMENT, games, fault);
    int error = msi_check_one_life_options(options);
    if (!error && start) error = msi_check_board_options(options, start);
    if (error) return msi_blame(error, games, fault);
    size_t by_part[MSI_MOST_PARTS] = {0};
    simulation job = {
        .stack = {msi_grid_of(options), games, host},
        .options = options,
        .start = start ? *start : msi_first_cell(options),
        .records = records ? *records : (ms_records){0},
        .wins = by_part,
    };
    error = msi_run_stack(&job.stack, play_each, CELL_NANOSECONDS, fault);
    if (error) return error;
    *wins = 0;
    for (int part = 0; part < MSI_MOST_PARTS; part++) *wins += by_part[part];
    return MS_OK;
}

int ms_simulate_from(const ms_options *options, const ms_cell *start, size_t games, size_t *wins,
                     bool *won, size_t *fault, const ms_host *host) {
    ms_records records = {.won = won};
    return ms_simulate_records(options, start, games, wins, &records, fault, host);
}

int ms_simulate(const ms_options *options, size_t games, size_t *wins, const ms_host *host) {
    return ms_simulate_from(options, NULL, games, wins, NULL, NULL, host);
}
