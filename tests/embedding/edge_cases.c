/* What only a C program can ask for: each NULL that the header allows, and the longest boards. */
#include <minesweeper.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    if (!(condition)) {                                                                            \
        printf("line %d: %s\n", __LINE__, #condition);                                             \
        exit(EXIT_FAILURE);                                                                        \
    }

enum { SIDE = 9, CELLS = SIDE * SIDE, MINES = 10 };

static void null_geometries(void) {
    ms_cell around[8];
    REQUIRE(ms_geometry_around(NULL, (ms_cell){0, 0}, around) == MS_ERROR_ARGUMENT);
    ms_geometry *geometry = NULL;
    ms_geometry_plan plan = {.rows = 3, .cols = 3, .pattern = MS_HEX, .wrap_rows = true};
    REQUIRE(ms_geometry_new(&plan, &geometry, NULL, NULL) == MS_ERROR_ONE_WAY);
    ms_geometry_free(NULL);
    ms_game_free(NULL);
    ms_batch_free(NULL);
    ms_steps_free(NULL);
}

static void null_starts(ms_options options) {
    uint8_t board[CELLS];
    size_t wins;
    ms_host nothing = {.threads = 4};
    REQUIRE(ms_max_mines(&options, NULL) == CELLS - 1);
    REQUIRE(ms_place_mines(&options, NULL, board, &nothing) == MS_OK);
    REQUIRE(ms_generate(&options, NULL, 1, board, &nothing) == MS_OK);
    REQUIRE(ms_simulate_from(&options, NULL, 50, &wins, NULL, NULL, &nothing) == MS_OK);
    options.no_guess = true;
    REQUIRE(ms_place_mines(&options, NULL, board, NULL) < 0);
    REQUIRE(ms_generate(&options, NULL, 1, board, NULL) < 0);
    REQUIRE(ms_simulate_from(&options, NULL, 2, &wins, NULL, NULL, NULL) == MS_OK);
    options.no_guess = false;
    options.easiest = options.hardest = MS_EASY;
    REQUIRE(ms_place_mines(&options, NULL, board, NULL) < 0);
    REQUIRE(ms_generate(&options, NULL, 1, board, NULL) < 0);
    REQUIRE(ms_simulate_from(&options, NULL, 2, &wins, NULL, NULL, NULL) == MS_OK);
}

static void nulls_in_games(const ms_options *options, const uint8_t *board) {
    ms_game *game;
    REQUIRE(ms_game_resume(options, NULL, board, &game) == MS_ERROR_VIEW);
    REQUIRE(ms_game_resume(options, NULL, NULL, &game) == MS_OK);
    REQUIRE(ms_game_reveal(game, 4, 4, NULL) > 0);
    REQUIRE(ms_game_moves(game, NULL, 0) == 1 && ms_game_changed(game, NULL, 0) > 0);
    ms_game_free(game);
}

static void nulls_in_batches(const ms_options *options, const uint8_t *board) {
    ms_batch *batch;
    int32_t opened;
    REQUIRE(ms_batch_new(options, 1, &batch) == MS_OK);
    REQUIRE(ms_batch_step_where(batch, &(int64_t){-1}, NULL, &opened, NULL, NULL) == MS_ERROR_CELL);
    REQUIRE(ms_batch_step_where(batch, &(int64_t){0}, NULL, &opened, NULL, NULL) == MS_OK);
    REQUIRE(ms_batch_load(batch, 1, NULL, board, 1, NULL, 0, NULL, NULL) == MS_OK);
    REQUIRE(ms_batch_load(batch, 2, NULL, board, 1, NULL, 0, NULL, NULL) == MS_ERROR_ARGUMENT);
    ms_batch_reset(batch, NULL, NULL);
    ms_batch_free(batch);
}

/* Each call fails, and has nowhere to write its fault. */
static void null_faults(void) {
    ms_grid grid = ms_default_grid(SIDE, SIDE);
    uint8_t bad[CELLS], out[MS_PLANES * CELLS], one = 1;
    int32_t total = MINES, opened;
    double risks[CELLS];
    ms_cell cell = {0, 0};
    ms_metrics metrics;
    bool answer;
    memset(bad, 99, sizeof bad);
    memset(out, MS_HIDDEN, sizeof out);
    REQUIRE(ms_stack_reveal(grid, 1, bad, out, &cell, &opened, &answer, NULL, NULL) < 0);
    REQUIRE(ms_stack_is_solvable(grid, 1, bad, &cell, 1, &answer, NULL, NULL) < 0);
    REQUIRE(ms_stack_grade(grid, 1, bad, &cell, 1, out, NULL, NULL) < 0);
    REQUIRE(ms_stack_probabilities(grid, 1, bad, &total, 1, risks, sizeof *risks, NULL, NULL) < 0);
    REQUIRE(ms_stack_hint(grid, 1, bad, &total, 1, &cell, risks, NULL, NULL) < 0);
    REQUIRE(ms_stack_sample_boards(grid, 1, bad, &total, 1, NULL, 0, 1, out, NULL, NULL) < 0);
    REQUIRE(ms_stack_count_neighbors(grid, 1, bad, out, NULL, NULL) < 0);
    REQUIRE(ms_stack_measure(grid, 1, bad, NULL, &metrics, NULL, NULL) < 0);
    REQUIRE(ms_stack_one_hot(grid, 1, bad, &one, 1, out, NULL, NULL) < 0);
}

static void undoing_a_flag_keeps_the_board(const ms_options *options, const uint8_t *board) {
    ms_game *game;
    REQUIRE(ms_game_resume(options, board, NULL, &game) == MS_OK);
    REQUIRE(ms_game_toggle_flag(game, 0, 0) == 1 && ms_game_undo(game));
    REQUIRE(ms_game_board(game) && memcmp(ms_game_board(game), board, CELLS) == 0);
    ms_game_free(game);
}

/* All is open but a few cells at each end, so that hardly any of the memory is touched. */
static void cascades_on_the_largest_boards(void) {
    enum { FEW = 100 };
    uint8_t *board = calloc(MS_MAX_CELLS, 1), *view = calloc(MS_MAX_CELLS, 1);
    REQUIRE(board && view);
    for (int power = 0; power <= 30; power += 15) {
        ms_grid grid = ms_default_grid(1 << power, MS_MAX_CELLS >> power);
        ms_cell ends[2] = {{0, 0}, {grid.rows - 1, grid.cols - 1}};
        memset(view, MS_HIDDEN, FEW);
        memset(view + MS_MAX_CELLS - FEW, MS_HIDDEN, FEW);
        for (int i = 0; i < 2; i++) {
            int32_t opened;
            bool hit;
            REQUIRE(ms_stack_reveal(grid, 1, board, view, &ends[i], &opened, &hit, NULL, NULL) ==
                    0);
            REQUIRE(opened == FEW && !hit);
        }
    }
    free(view);
    free(board);
}

int main(void) {
    ms_options options = ms_default_options(SIDE, SIDE, MINES);
    uint8_t board[CELLS];
    REQUIRE(ms_generate(&options, NULL, 1, board, NULL) == MS_OK);
    null_geometries();
    null_starts(options);
    nulls_in_games(&options, board);
    nulls_in_batches(&options, board);
    null_faults();
    undoing_a_flag_keeps_the_board(&options, board);
    cascades_on_the_largest_boards();
    return EXIT_SUCCESS;
}
