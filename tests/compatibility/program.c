/* A program written against release 0.1, which calls every function that it had. It prints only
 * what the header and the manual promise, and program.c.txt is what it printed there. */
#include <minesweeper.h>

#include <stdio.h>

enum { ROWS = 9, COLS = 11, CELLS = ROWS * COLS, MINES = 14, SLOTS = 3 };

static void show(const char *name, long result, const uint8_t *bytes, int count) {
    uint32_t sum = 0;
    for (int i = 0; bytes && i < count; i++) sum = sum * 31 + bytes[i];
    printf("%s %ld %08x\n", name, result, (unsigned)sum);
}

static void in_turn(void *context, ms_task task, void *job, int parts) {
    (void)context;
    while (parts--) task(job, parts);
}

static void boards(ms_options options, const ms_host *host) {
    static uint8_t mask[CELLS], board[CELLS], many[9000 * CELLS];
    ms_cell start = {4, 4};
    ms_metrics metrics;
    show("most", ms_max_mines(&options, NULL) + ms_max_mines(&options, &start), NULL, 0);
    show("mask", ms_place_mines(&options, &start, mask, NULL), mask, CELLS);
    show("count", ms_count_neighbors(ROWS, COLS, 1, mask, board, NULL), board, CELLS);
    show("many", ms_generate(&options, &start, 9000, many, host), many, sizeof many);
    show("measure", ms_measure(ROWS, COLS, board, &metrics, NULL), NULL, 0);
    printf("%d %d %d\n", metrics.bbbv, metrics.openings, metrics.islands);
    show("solvable", ms_is_solvable(ROWS, COLS, board, start, NULL), NULL, 0);
    options.no_guess = true;
    show("no guess", ms_generate(&options, &start, 5, many, host), many, 5 * CELLS);
    int error = ms_generate(&options, &(ms_cell){ROWS, 0}, 1, many, NULL);
    printf("off the board %d %d\n", error, ms_error_message(error)[0] != '\0');
}

static void solve(const uint8_t *view) {
    double risks[CELLS], risk;
    uint8_t percents[CELLS];
    ms_cell cell;
    int error = ms_probabilities(ROWS, COLS, view, MINES, risks, NULL);
    for (int i = 0; i < CELLS; i++) percents[i] = (uint8_t)(risks[i] * 99.7);
    show("risks", error, percents, CELLS);
    show("hint", ms_hint(ROWS, COLS, view, MINES, &cell, &risk, NULL), NULL, 0);
    show("sample", ms_sample_boards(ROWS, COLS, view, MINES, 1, 1, percents, NULL), NULL, 0);
}

static void games(ms_options options) {
    ms_game *game, *others[3];
    ms_move move;
    ms_game_new(&options, &game);
    for (int32_t step = 0; step < 24; step++) {
        int32_t row = step * 5 % ROWS, col = step * 7 % COLS;
        int32_t result = step % 6 == 3   ? ms_game_toggle_flag(game, row, col)
                         : step % 6 == 4 ? ms_game_set_flag(game, row, col, true)
                         : step % 6 == 5 ? ms_game_chord(game, 0, 0, NULL)
                                         : ms_game_reveal(game, row, col, NULL);
        show("move", result + 1000 * (long)ms_game_changed(game, NULL, 0), ms_game_view(game),
             CELLS);
        if (ms_game_status(game) == MS_LOST) ms_game_undo(game);
    }
    show("moves", (long)ms_game_moves(game, &move, 1), ms_game_board(game), CELLS);
    solve(ms_game_view(game));
    ms_game_copy(game, false, &others[0]);
    ms_game_from_board(&options, ms_game_board(game), ms_game_view(game), &others[1]);
    ms_game_resume(&options, ms_game_board(game), NULL, &others[2]);
    for (int i = 0; i < 3; i++) {
        show("start", ms_game_has_fixed_board(others[i]), ms_game_start_view(others[i]), CELLS);
        ms_game_reset(others[i], 8, 9);
        printf("%d %d %d\n", ms_game_mines_left(others[i]), ms_game_safe_left(others[i]),
               (int)ms_game_options(others[i]).mines);
        ms_game_free(others[i]);
    }
    ms_game_free(game);
}

static void batches(ms_options options, const ms_host *host) {
    ms_batch *batch, *twin;
    int32_t opened[SLOTS];
    ms_batch_new(&options, SLOTS, &batch);
    ms_batch_reseed(batch, 5, 6, host);
    for (int64_t step = 0; step < 9; step++) {
        ms_batch_step(batch, (int64_t[]){step, step * 11, 98 - step * 3}, opened, host);
        show("step", opened[0] + opened[2], ms_batch_views(batch), SLOTS * CELLS);
        ms_batch_reset(batch, ms_batch_statuses(batch), host);
    }
    options = ms_batch_options(batch);
    ms_batch_resume(&options, SLOTS, ms_batch_indices(batch), ms_batch_boards(batch),
                    ms_batch_views(batch), &twin);
    show("twin", (long)ms_batch_indices(twin)[1], ms_batch_boards(twin), SLOTS * CELLS);
    ms_batch_free(twin);
    ms_batch_free(batch);
}

int main(void) {
    ms_host host = {NULL, in_turn, 3, NULL};
    ms_options options = ms_default_options(ROWS, COLS, MINES);
    options.seed = 7;
    boards(options, &host);
    games(options);
    batches(options, &host);
    size_t wins;
    options.mines = 0;
    int error = ms_simulate(&options, 4, &wins, &host);
    printf("%d %d\n", error, (int)wins);
    return 0;
}
