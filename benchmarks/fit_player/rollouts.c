/* Plays Expert games, and at each guess plays several candidates out: rollouts SEED GAMES > FILE.
 *
 * A rollout never dies. Where it would, the board is drawn again among those that it survives, and
 * its worth is the product of its safeties times its chance in the endgame. That is unbiased, and
 * far less noisy than wins and losses. */

/* guess.c is included for its static functions. */
#include "../../csrc/board/count.h"
#include "../../csrc/deal/generate.h"
#include "../../csrc/player/guess.c"
#include "../../csrc/solver/attempt.h"
#include "../../csrc/solver/sample.h"

#include <stdio.h>

enum { ROWS = 16, COLS = 30, MINES = 99, CELLS = ROWS * COLS };
enum { LISTED = 28, PLAYED_OUT = 4 }; /* of the candidates for each guess */

/* The columns of the output, which has a row of floats for each candidate. fit.py reads them. */
enum {
    GUESS,    /* a serial number, which the candidates for one guess share */
    REACH,    /* the chance of surviving until this guess */
    LATENESS, /* from 0 with the whole game ahead to 1 at its end */
    WORTH,    /* the chance of winning if the candidate is safe, or -1 if it was not played out */
    FIRST_FEATURE,
    COLUMNS = FIRST_FEATURE + MSI_FEATURES
};

typedef struct {
    msi_player player;
    msi_attempt attempt;
    uint8_t board[CELLS];
} game;

/* The game that is recorded, and a copy in which one candidate is played out. */
static game main_line, side_line;

/* Makes the side line a copy of the main line. */
static void branch_off(void) {
    const msi_position *from = &main_line.player.solver.position;
    msi_position *to = &side_line.player.solver.position;
    msi_position own = *to;
    /* A position's arrays lie in one allocation, from `spots` to `stale`. */
    const char *end = (const char *)(from->stale + from->spot_count);
    memcpy(own.spots, from->spots, (size_t)(end - (const char *)from->spots));
    *to = *from;
    to->spots = own.spots;
    to->stale = own.stale;
    to->decided = own.decided;
    to->clues = own.clues;
    memcpy(side_line.board, main_line.board, CELLS);
    side_line.attempt = main_line.attempt;
    side_line.attempt.solver = &side_line.player.solver;
    side_line.attempt.board = side_line.board;
}

/* Draws the board again, with no mine on `spot`. The free cells change as little as they can, which
 * keeps rollouts comparable. */
static void make_safe(game *line, int32_t spot, msi_random *random) {
    msi_solver *solver = &line->player.solver;
    msi_position *position = &solver->position;
    int32_t before = position->decided_count;
    uint8_t fresh[CELLS];
    msi_decide(position, spot, false);
    msi_propagate(position);
    static msi_board_plan plan;
    if (msi_sweep(solver) || msi_count_layouts(solver)) abort();
    if (msi_make_plan(solver, &plan)) abort();
    if (msi_draw_board(solver, &plan, msi_random_word(random), 0, fresh)) abort();

    /* Put the old free cells back, and then add or remove mines among them to meet the total. */
    int32_t free_cells[CELLS];
    int32_t count = 0, excess = 0;
    for (int32_t other = 0; other < position->spot_count; other++) {
        if (!msi_is_free(position->spots[other])) continue;
        int32_t cell = msi_cell_of(position, other);
        free_cells[count++] = cell;
        excess += (line->board[cell] == MS_MINE) - (fresh[cell] == MS_MINE);
        fresh[cell] = line->board[cell];
    }
    while (excess) {
        uint8_t *cell = &fresh[free_cells[msi_random_below(random, count)]];
        if (excess > 0 && *cell == MS_MINE) {
            *cell = 0;
            excess--;
        } else if (excess < 0 && *cell != MS_MINE) {
            *cell = MS_MINE;
            excess++;
        }
    }
    msi_count_board(ms_default_grid(ROWS, COLS), fresh, MS_MINE, line->board, NULL);
    msi_take_back(position, before);
}

static double play_out(game *line, int32_t spot, msi_random random);

static int better_first(const void *a, const void *b) {
    double first = ((const msi_candidate *)a)->score, second = ((const msi_candidate *)b)->score;
    return (first < second) - (first > second);
}

/* Marks the candidates to play out: the best, two near it, and one from anywhere in the list. */
static void pick_candidates(int count, msi_random *random, bool played[LISTED]) {
    played[0] = true;
    int picked = 1;
    while (picked < PLAYED_OUT) {
        bool is_last = picked == PLAYED_OUT - 1;
        int among = is_last ? count : MSI_MIN(count, PLAYED_OUT + picked);
        int i = msi_random_below(random, among);
        if (played[i]) continue;
        played[i] = true;
        picked++;
    }
}

/* Writes a row for each candidate for the main line's next guess. */
static void record_guess(double reach, msi_random *random) {
    static int guesses;
    msi_player *player = &main_line.player;
    msi_candidate list[LISTED];
    int count = shortlist(player, list, LISTED);
    for (int i = 0; i < count; i++) examine(player, &list[i], -DBL_MAX);
    qsort(list, (size_t)count, sizeof *list, better_first);
    while (count && list[count - 1].score < 0) count--;
    if (count < PLAYED_OUT) return;
    bool played[LISTED] = {false};
    pick_candidates(count, random, played);
    /* Every candidate gets the same random numbers, so that luck cancels out. */
    msi_random shared = msi_random_stream(msi_random_word(random), 0);
    guesses++;
    for (int i = 0; i < count; i++) {
        float row[COLUMNS];
        row[GUESS] = guesses;
        row[REACH] = reach;
        row[LATENESS] = lateness(&player->solver.position);
        row[WORTH] = -1;
        if (played[i]) {
            branch_off();
            row[WORTH] = play_out(&side_line, list[i].spot, shared);
        }
        for (int f = 0; f < MSI_FEATURES; f++) row[FIRST_FEATURE + f] = list[i].features[f];
        fwrite(row, sizeof row, 1, stdout);
    }
}

/* Opens `spot` as if it were safe, and plays on. Returns the chance of winning. */
static double play_out(game *line, int32_t spot, msi_random random) {
    msi_player *player = &line->player;
    double reach = 1; /* the chance of surviving every guess so far */
    for (;;) {
        msi_allow_work(&player->solver, MSI_WORK_PER_TASK);
        if (line->board[msi_cell_of(&player->solver.position, spot)] == MS_MINE)
            make_safe(line, spot, &random);
        if (msi_attempt_open(&line->attempt, spot) != MS_PLAYING) return reach;
        msi_remember_position(player);
        double win_chance;
        if (msi_search_endgame(player, &win_chance)) return reach * win_chance;
        spot = msi_find_swaps(player);
        if (!spot) {
            if (line == &main_line) record_guess(reach, &random);
            spot = most_promising(player);
        }
        reach *= 1 - msi_real_risk(player, spot);
    }
}

static int init_line(game *line) {
    int error = msi_solver_init(&line->player.solver, ms_default_grid(ROWS, COLS), NULL);
    return error ? error : msi_player_init(&line->player);
}

int main(int argc, char **argv) {
    if (argc != 3) return EXIT_FAILURE;
    if (init_line(&main_line) || init_line(&side_line)) return EXIT_FAILURE;
    ms_options options = ms_default_options(ROWS, COLS, MINES);
    options.seed = strtoull(argv[1], NULL, 10);
    uint64_t games = strtoull(argv[2], NULL, 10);
    for (options.index = 0; options.index < games; options.index++) {
        msi_solver *solver = &main_line.player.solver;
        msi_deal(&options, 0, main_line.board, NULL);
        main_line.attempt = msi_attempt_start(solver, main_line.board, MINES);
        play_out(&main_line, msi_spot_at(&solver->position, 0, 0),
                 msi_random_stream(~options.seed, options.index));
    }
    return EXIT_SUCCESS;
}
