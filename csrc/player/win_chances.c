/* The chance of winning after each move: by the endgame search if that covers the position, and
 * otherwise by playing on, on sampled boards (Monte Carlo rollouts).
 *
 * The player opens every safe cell before it guesses, so all certainly safe cells have one chance.
 */
#include "../base/codes.h"
#include "../base/random.h"
#include "../base/stack.h"
#include "../solver/attempt.h"
#include "../solver/sample.h"
#include "hint.h"
#include "outlook.h"

#include <math.h>

/* Roughly how long a game takes, for each cell of its board. */
enum { CELL_NANOSECONDS = 300 };

/* A move is the number of an uncertain cell, or this. */
enum { ANY_SAFE_CELL = -1 };

typedef struct {
    msi_stack stack; /* of the sampled boards */
    const uint8_t *view;
    int32_t mines;
    const uint8_t *wanted;
    uint64_t seed;
    msi_solver sampler; /* has counted the view's layouts; the threads only read it */
    int32_t *moves;
    size_t move_count;
    size_t **wins; /* for each part of the job, NULL or the wins of each move */
} rollouts;

/* ---- Playing on ---- */

/* Games from one view often meet in the same position, and a guess depends on the position alone.
 * So each thread keeps a transposition table, in which a new entry replaces the old. */
enum { KNOWN_GUESSES = 1 << 14 };

typedef struct {
    uint64_t key;
    int32_t spot; /* 0 in an empty entry */
} known_guess;

static uint64_t key_of_position(const msi_position *position) {
    uint64_t key = 0;
    for (int32_t spot = 0; spot < position->spot_count; spot++) {
        msi_spot known = position->spots[spot];
        if (known.knowledge == MSI_OUTSIDE) continue; /* its `need` is left from earlier games */
        uint64_t fact = (uint64_t)spot << 16 | (uint64_t)known.knowledge << 8 | (uint8_t)known.need;
        key += msi_mix(fact);
    }
    return key;
}

/* As msi_choose_guess. */
static int32_t next_guess(msi_player *player, known_guess *table) {
    uint64_t key = key_of_position(&player->solver.position);
    known_guess *entry = &table[key % KNOWN_GUESSES];
    if (entry->key != key || entry->spot <= 0)
        *entry = (known_guess){key, msi_choose_guess(player)};
    return entry->spot;
}

/* Opens the safe cells until a guess is needed. Returns that guess, 0 if the game is won, or an
 * error. */
static int32_t first_guess(msi_player *player, const uint8_t *view, const uint8_t *board) {
    msi_position *position = &player->solver.position;
    msi_safe_search search = {.view = view};
    for (;;) {
        int32_t spot = msi_unflagged_safe_spot(position, &search);
        if (!spot && msi_compare_clues(position)) continue;
        if (!spot) {
            double risk;
            msi_allow_work(&player->solver, MSI_WORK_PER_TASK);
            spot = msi_choose_hint(player, &search, &risk);
            if (spot <= 0 || position->spots[spot].knowledge == MSI_UNKNOWN) return spot;
        }
        msi_learn_number(position, spot, board[msi_cell_of(position, spot)]);
        msi_propagate(position);
    }
}

/* An attempt that goes on from the solver's position. It has yet to open the decided spots. */
static msi_attempt resume_attempt(msi_solver *solver, const uint8_t *board) {
    const msi_position *position = &solver->position;
    int32_t safe_left = position->unknown_count - position->mines_left;
    for (int32_t i = 0; i < position->decided_count; i++)
        safe_left += position->spots[position->decided[i]].knowledge == MSI_KNOWN_SAFE;
    return (msi_attempt){.solver = solver, .board = board, .safe_left = safe_left};
}

/* Returns the final ms_status, or an error. */
static int play(const rollouts *job, msi_player *player, known_guess *table, const uint8_t *board,
                int32_t move) {
    if (move != ANY_SAFE_CELL && board[move] == MS_MINE) return MS_LOST;
    msi_solver *solver = &player->solver;
    int error = msi_solver_read(solver, job->view, job->mines);
    if (error) return error;
    int32_t spot = move == ANY_SAFE_CELL ? first_guess(player, job->view, board)
                                         : msi_spot_of(&solver->position, move);
    if (spot == 0) return MS_WON;
    msi_attempt attempt = resume_attempt(solver, board);
    while (spot > 0) {
        msi_allow_work(solver, MSI_WORK_PER_TASK);
        int status = msi_attempt_open(&attempt, spot);
        if (status != MS_PLAYING) return status;
        spot = next_guess(player, table);
    }
    return spot;
}

static int play_every_move(const rollouts *job, msi_player *player, known_guess *table,
                           uint8_t *board, msi_walk *walk) {
    size_t cells = msi_area(job->stack.grid);
    for (size_t cell = 0; cell < cells; cell++)
        board[cell] = job->view[cell] == MS_SAFE ? MS_SAFE : board[cell];
    for (size_t i = 0; i < job->move_count; i++) {
        int result = play(job, player, table, board, job->moves[i]);
        if (result < 0) return result;
        if (result == MS_WON) job->wins[walk->part][i]++;
        if (msi_interrupted_after(job->stack.host, &walk->unpolled, (int64_t)cells))
            return MS_ERROR_INTERRUPTED;
    }
    return MS_OK;
}

static void play_each_board(const void *opaque, msi_walk *walk) {
    const rollouts *job = opaque;
    msi_player player = {0};
    msi_board_plan plan = {0};
    size_t **wins = &job->wins[walk->part];
    if (!*wins) *wins = calloc(job->move_count, sizeof **wins);
    known_guess *table = calloc(KNOWN_GUESSES, sizeof *table);
    uint8_t *board = malloc(msi_area(job->stack.grid));
    walk->error = msi_solver_init(&player.solver, job->stack.grid, job->stack.host);
    if (!walk->error) walk->error = msi_player_init(&player);
    if (!walk->error) walk->error = msi_make_plan(&job->sampler, &plan);
    if (!*wins || !table || !board) walk->error = MS_ERROR_MEMORY;
    while (msi_next_grid(walk)) {
        walk->error = msi_draw_board(&job->sampler, &plan, job->seed, walk->at, board);
        if (!walk->error) walk->error = play_every_move(job, &player, table, board, walk);
    }
    free(board);
    free(table);
    msi_release_plan(&plan);
    msi_player_release(&player);
}

/* ---- Estimating ---- */

static bool is_wanted(const rollouts *job, int32_t cell) {
    return msi_is_closed(job->view[cell]) && (!job->wanted || job->wanted[cell]);
}

static msi_knowledge knowledge_of(const msi_position *position, int32_t cell) {
    return position->spots[msi_spot_of(position, cell)].knowledge;
}

static void list_moves(rollouts *job, const msi_position *position) {
    bool wants_safe_cell = false;
    for (int32_t cell = 0; cell < position->rows * position->cols; cell++) {
        if (!is_wanted(job, cell)) continue;
        msi_knowledge knowledge = knowledge_of(position, cell);
        if (knowledge == MSI_UNKNOWN) job->moves[job->move_count++] = cell;
        if (knowledge == MSI_KNOWN_SAFE) wants_safe_cell = true;
    }
    if (wants_safe_cell) job->moves[job->move_count++] = ANY_SAFE_CELL;
}

static int play_all_boards(rollouts *job) {
    int error = msi_solver_init(&job->sampler, job->stack.grid, job->stack.host);
    if (!error) error = msi_solver_read(&job->sampler, job->view, job->mines);
    if (!error) error = msi_sweep(&job->sampler);
    if (!error) error = msi_count_layouts(&job->sampler);
    double cost = CELL_NANOSECONDS * (double)job->move_count;
    if (!error) error = msi_run_stack(&job->stack, play_each_board, cost, NULL);
    msi_solver_release(&job->sampler);
    return error;
}

/* Writes what msi_rate_endgame would, for the wanted cells. */
static int estimate(rollouts *job, const msi_position *position, double *chances,
                    double *after_safe) {
    job->moves = malloc(msi_area(job->stack.grid) * sizeof *job->moves);
    if (!job->moves) return MS_ERROR_MEMORY;
    list_moves(job, position);
    int error = job->move_count ? play_all_boards(job) : MS_OK;
    for (size_t i = 0; i < job->move_count && !error; i++) {
        size_t wins = 0;
        for (int part = 0; part < MSI_MOST_PARTS; part++)
            if (job->wins[part]) wins += job->wins[part][i];
        double *chance = job->moves[i] == ANY_SAFE_CELL ? after_safe : &chances[job->moves[i]];
        *chance = (double)wins / (double)job->stack.count;
    }
    for (int part = 0; part < MSI_MOST_PARTS; part++) free(job->wins[part]);
    free(job->moves);
    return error;
}

/* ---- Either way ---- */

/* Reads the view and decides every certain cell, so that the rest is ready to be searched. */
static int study(msi_player *player, const rollouts *job) {
    msi_solver *solver = &player->solver;
    int error = msi_solver_init(solver, job->stack.grid, job->stack.host);
    if (!error) error = msi_player_init(player);
    if (!error) error = msi_solver_read(solver, job->view, job->mines);
    if (!error) error = msi_analyse(solver);
    if (error) return error;
    msi_decide_certain(solver, true);
    msi_allow_work(solver, MSI_WORK_PER_TASK);
    error = msi_analyse(solver);
    return error ? error : msi_remember_position(player);
}

static int rate(msi_player *player, rollouts *job, double *chances, bool *exact) {
    const msi_position *position = &player->solver.position;
    double after_safe = 0;
    int error = msi_rate_endgame(player, job->view, chances, &after_safe);
    *exact = error == MS_OK;
    if (error == MS_ERROR_TOO_HARD) error = estimate(job, position, chances, &after_safe);
    if (error) return error;
    for (int32_t cell = 0; cell < position->rows * position->cols; cell++) {
        msi_knowledge knowledge = knowledge_of(position, cell);
        if (knowledge == MSI_KNOWN_MINE) chances[cell] = 0;
        if (knowledge == MSI_KNOWN_SAFE) chances[cell] = after_safe;
        if (!is_wanted(job, cell)) chances[cell] = NAN;
    }
    return MS_OK;
}

int ms_win_chances(ms_grid grid, const uint8_t *view, int32_t mines, const uint8_t *wanted,
                   size_t games, uint64_t seed, double *chances, bool *exact, const ms_host *host) {
    int error = msi_check_grid(grid);
    if (error) return error;
    if (mines == MS_NO_TOTAL) return MS_ERROR_MINES;
    if (games == 0) return MS_ERROR_ARGUMENT;
    if (msi_area(grid) > MSI_MOST_SOLVER_CELLS) return MS_ERROR_TOO_HARD;

    /* The player takes no notice of flags, which may be wrong. */
    uint8_t *unflagged = malloc(msi_area(grid));
    if (!unflagged) return MS_ERROR_MEMORY;
    for (size_t cell = 0; cell < msi_area(grid); cell++)
        unflagged[cell] = view[cell] == MS_FLAG ? MS_HIDDEN : view[cell];

    size_t *wins[MSI_MOST_PARTS] = {0};
    rollouts job = {
        .stack = {grid, games, host},
        .view = unflagged,
        .mines = mines,
        .wanted = wanted,
        .seed = seed,
        .wins = wins,
    };
    msi_player player = {0};
    error = study(&player, &job);
    if (!error) error = rate(&player, &job, chances, exact);
    msi_player_release(&player);
    free(unflagged);
    return error;
}
