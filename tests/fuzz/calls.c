/* Any sequence of calls on a game and a batch, with good arguments and bad, keeps them sound. */
#include "input.h"

enum { MOST_CELLS = 12 * 140, SLOTS = 3 };

typedef struct {
    int polls_left;
} patience;

static bool runs_out(void *context) {
    return --((patience *)context)->polls_left < 0;
}

static void check_game(const ms_game *game, const uint8_t *before, bool failed) {
    ms_options options = ms_game_options(game);
    const uint8_t *view = ms_game_view(game), *board = ms_game_board(game);
    int32_t cells = options.rows * options.cols, open = 0, flags = 0, hit = 0;
    size_t differing = 0;
    for (int32_t i = 0; i < cells; i++) {
        REQUIRE(view[i] == MS_HIDDEN || view[i] == MS_FLAG || (board && view[i] == board[i]));
        open += view[i] < MS_MINE;
        hit += view[i] == MS_MINE;
        flags += view[i] == MS_FLAG;
        differing += view[i] != before[i];
    }
    REQUIRE(ms_game_safe_left(game) == cells - options.mines - open);
    REQUIRE(ms_game_mines_left(game) == options.mines - flags);
    REQUIRE(ms_game_status(game) == (hit                       ? MS_LOST
                                     : ms_game_safe_left(game) ? MS_PLAYING
                                                               : MS_WON));
    ms_cell changed[MOST_CELLS];
    REQUIRE(differing == (failed ? 0 : ms_game_changed(game, changed, MOST_CELLS)));
    for (size_t i = 0; i < differing; i++) {
        int32_t cell = changed[i].row * options.cols + changed[i].col;
        REQUIRE(view[cell] != before[cell]);
    }
}

/* Makes one call, and returns its result. */
static int call(ms_game **game, input *bytes, const ms_host *host) {
    ms_options options = ms_game_options(*game);
    int kind = take(bytes, 10);
    int32_t row = take(bytes, options.rows + 2) - 1, col = take(bytes, options.cols + 2) - 1;
    if (kind < 3) return ms_game_reveal(*game, row, col, host);
    if (kind == 3) return ms_game_chord(*game, row, col, host);
    if (kind == 4) return ms_game_toggle_flag(*game, row, col);
    if (kind == 5) return ms_game_set_flag(*game, row, col, take(bytes, 2));
    if (kind == 6) return ms_game_undo(*game);
    if (kind == 7) return ms_game_reset(*game, (uint64_t)row, (uint64_t)col), MS_OK;
    ms_game *next;
    const uint8_t *board = ms_game_board(*game), *view = ms_game_view(*game);
    int error = kind == 8 ? ms_game_copy(*game, row % 2, &next)
                : row % 2 ? ms_game_from_board(&options, board, view, &next)
                          : ms_game_resume(&options, board, view, &next);
    REQUIRE(error == MS_OK || !board);
    if (error) return error;
    ms_game_free(*game);
    *game = next;
    return MS_ERROR_ARGUMENT; /* like a failure, it must leave the view as it was */
}

static void play_batch(const ms_options *options, input bytes, const ms_host *host) {
    ms_batch *batch, *copy;
    REQUIRE(ms_batch_new(options, SLOTS, &batch) == MS_OK);
    size_t size = SLOTS * (size_t)(options->rows * options->cols);
    for (int step = 0; step < 20 && bytes.next < bytes.end; step++) {
        int64_t actions[SLOTS];
        int32_t opened[SLOTS];
        uint8_t before[SLOTS * MOST_CELLS], mask[SLOTS];
        for (int slot = 0; slot < SLOTS; slot++) {
            actions[slot] = take(&bytes, (int)size / SLOTS + 2) - 1;
            mask[slot] = take(&bytes, 4) == 0;
        }
        memcpy(before, ms_batch_boards(batch), size);
        if (ms_batch_step(batch, actions, opened, host) < 0)
            REQUIRE(memcmp(before, ms_batch_boards(batch), size) == 0);
        ms_batch_reset(batch, mask, host);
    }
    REQUIRE(ms_batch_resume(options, SLOTS, ms_batch_indices(batch), ms_batch_boards(batch),
                            ms_batch_views(batch), &copy) == MS_OK);
    REQUIRE(memcmp(ms_batch_statuses(copy), ms_batch_statuses(batch), SLOTS) == 0);
    ms_batch_free(copy);
    ms_batch_free(batch);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input bytes = {data, data + size};
    int32_t rows = take(&bytes, 13), cols = take(&bytes, 141);
    ms_options options = ms_default_options(rows, cols, take(&bytes, 256) - 1);
    options.seed = (uint64_t)take(&bytes, 256);
    options.first_click = (ms_first_click)take(&bytes, 4);
    options.rule = (ms_rule)take(&bytes, 3);
    options.no_guess = take(&bytes, 16) == 15;
    patience left = {0};
    ms_host host = {.interrupted = runs_out, .context = &left};

    ms_cell start = {take(&bytes, 14) - 1, take(&bytes, 142) - 1};
    size_t cells = (size_t)(rows * cols);
    uint8_t *boards = malloc(5 * cells + !cells), before[MOST_CELLS];
    ms_metrics metrics;
    const ms_cell *first = start.row < 0 ? NULL : &start;
    if (ms_generate(&options, first, 5, boards, &host) == MS_OK) {
        REQUIRE(ms_measure(rows, cols, boards + 4 * cells, &metrics, NULL) == MS_OK);
        REQUIRE(ms_place_mines(&options, first, before, NULL) == MS_OK);
        for (size_t i = 0; i < cells; i++) REQUIRE(before[i] == (boards[i] == MS_MINE));
    }
    free(boards);

    ms_game *game;
    if (ms_game_new(&options, &game) != MS_OK) return 0;
    play_batch(&options, bytes, &host);
    for (int calls = options.no_guess ? 10 : 200; calls && bytes.next < bytes.end; calls--) {
        memcpy(before, ms_game_view(game), cells);
        bool failed = call(&game, &bytes, &host) < 0;
        check_game(game, before, failed);
    }
    ms_game_free(game);
    return 0;
}
