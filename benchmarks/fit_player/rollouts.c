/* Plays Expert games, and at each guess plays several candidates out: rollouts SEED GAMES > FILE.
 *
 * A rollout never dies. Where it would, the board is drawn again among those that it survives, and
 * its worth is the product of its safeties times its chance in the endgame. That is unbiased, and
 * far less noisy than wins and losses. */
#include "../../csrc/deal/generate.h"
#include "../../csrc/player/guess.c"
#include "../../csrc/solver/attempt.h"
#include "../../csrc/solver/sample.c"

#include <stdio.h>

enum { ROWS = 16, COLS = 30, MINES = 99, CELLS = ROWS * COLS, LISTED = 28, PLAYED_OUT = 4 };

typedef struct {
    msi_player player;
    msi_attempt attempt;
    uint8_t board[CELLS];
} game;

static game main_line, side_line;

static void branch_off(void) {
    msi_position *to = &side_line.player.solver.position, own = *to;
    const msi_position *from = &main_line.player.solver.position;
    memcpy(own.spots, from->spots,
           (size_t)((char *)(from->stale + from->spot_count) - (char *)from->spots));
    *to = *from;
    to->spots = own.spots, to->stale = own.stale, to->decided = own.decided, to->clues = own.clues;
    memcpy(side_line.board, main_line.board, CELLS);
    side_line.attempt = main_line.attempt;
    side_line.attempt.solver = &side_line.player.solver;
    side_line.attempt.board = side_line.board;
}

/* The free cells change as little as they can, which keeps rollouts comparable. */
static void make_safe(game *line, int32_t spot, msi_random *random) {
    msi_solver *solver = &line->player.solver;
    msi_position *position = &solver->position;
    int32_t before = position->decided_count, free_cells[CELLS], count = 0, excess = 0;
    uint8_t fresh[CELLS];
    msi_decide(position, spot, false);
    msi_propagate(position);
    if (msi_sweep(solver) || msi_count_layouts(solver) || sample(solver, random, fresh)) abort();
    for (int32_t other = 0; other < position->spot_count; other++) {
        if (!msi_is_free(position->spots[other])) continue;
        int32_t cell = free_cells[count++] = msi_cell_of(position, other);
        excess += (line->board[cell] == MS_MINE) - (fresh[cell] == MS_MINE);
        fresh[cell] = line->board[cell];
    }
    while (excess) {
        uint8_t *cell = &fresh[free_cells[msi_random_below(random, count)]];
        if ((*cell == MS_MINE) != (excess > 0)) continue;
        *cell = excess > 0 ? 0 : MS_MINE;
        excess += excess > 0 ? -1 : 1;
    }
    msi_count_board(ms_default_grid(ROWS, COLS), fresh, MS_MINE, line->board, NULL);
    msi_take_back(position, before);
}

static double play_out(game *line, int32_t spot, msi_random random);

static int better_first(const void *a, const void *b) {
    double first = ((const msi_candidate *)a)->score, second = ((const msi_candidate *)b)->score;
    return (first < second) - (first > second);
}

/* Writes a row of floats for each candidate: the guess's number, the chance of getting here, the
 * lateness, its worth or -1, and its features. The best, two near it and any other are played. */
static void record_guess(double reach, msi_random *random) {
    static int guesses;
    msi_player *player = &main_line.player;
    msi_candidate list[LISTED];
    int count = shortlist(player, list, LISTED);
    for (int i = 0; i < count; i++) examine(player, &list[i], -DBL_MAX);
    qsort(list, (size_t)count, sizeof *list, better_first);
    while (count && list[count - 1].score < 0) count--;
    if (count < PLAYED_OUT) return;
    bool played[LISTED] = {true};
    for (int picked = 1; picked < PLAYED_OUT;) {
        int i = msi_random_below(
            random, picked == PLAYED_OUT - 1 ? count : MSI_MIN(count, PLAYED_OUT + picked));
        picked += !played[i];
        played[i] = true;
    }
    msi_random shared = msi_random_stream(msi_random_word(random), 0);
    guesses++;
    for (int i = 0; i < count; i++) {
        if (played[i]) branch_off();
        float row[4 + MSI_FEATURES] = {guesses, reach, lateness(&player->solver.position),
                                       played[i] ? play_out(&side_line, list[i].spot, shared) : -1};
        for (int f = 0; f < MSI_FEATURES; f++) row[4 + f] = list[i].features[f];
        fwrite(row, sizeof row, 1, stdout);
    }
}

static double play_out(game *line, int32_t spot, msi_random random) {
    msi_player *player = &line->player;
    for (double reach = 1, win_chance;; reach *= 1 - msi_real_risk(player, spot)) {
        msi_allow_work(&player->solver, MSI_WORK_PER_TASK);
        if (line->board[msi_cell_of(&player->solver.position, spot)] == MS_MINE)
            make_safe(line, spot, &random);
        if (msi_attempt_open(&line->attempt, spot) != MS_PLAYING) return reach;
        msi_remember_position(player);
        if (msi_search_endgame(player, &win_chance)) return reach * win_chance;
        if ((spot = msi_find_swaps(player))) continue;
        if (line == &main_line) record_guess(reach, &random);
        spot = most_promising(player);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) return EXIT_FAILURE;
    for (game *line = &main_line; line; line = line == &main_line ? &side_line : NULL)
        if (msi_solver_init(&line->player.solver, ms_default_grid(ROWS, COLS), NULL) ||
            msi_player_init(&line->player))
            return EXIT_FAILURE;
    ms_options options = ms_default_options(ROWS, COLS, MINES);
    options.seed = strtoull(argv[1], NULL, 10);
    for (; options.index < strtoull(argv[2], NULL, 10); options.index++) {
        msi_solver *solver = &main_line.player.solver;
        msi_deal(&options, 0, main_line.board, NULL);
        main_line.attempt = msi_attempt_start(solver, main_line.board, MINES);
        play_out(&main_line, msi_spot_at(&solver->position, 0, 0),
                 msi_random_stream(~options.seed, options.index));
    }
    return EXIT_SUCCESS;
}
