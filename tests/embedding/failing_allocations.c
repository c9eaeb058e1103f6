/* Makes each allocation in the engine fail in turn. The call must then report it, change nothing
 * and leak nothing. */
#include "../fuzz/input.h"

extern long until_failure, live; /* in allocator.c */
static long failures;

/* Repeats a call, with its first allocation failing, then its second, until it gets through.
 * `sound` must hold after each failure. */
#define SURVIVE(call, sound)                                                                       \
    for (long nth = 0;; nth++) {                                                                   \
        until_failure = nth;                                                                       \
        int result = (call);                                                                       \
        bool failed = until_failure < 0;                                                           \
        until_failure = -1;                                                                        \
        REQUIRE(failed ? result == MS_ERROR_MEMORY && (sound) : result >= 0);                      \
        failures += failed;                                                                        \
        if (!failed) break;                                                                        \
    }

static uint64_t hash(uint64_t sum, const void *bytes, size_t count) {
    for (size_t i = 0; bytes && i < count; i++)
        sum = sum * 1099511628211u + ((const uint8_t *)bytes)[i];
    return sum;
}

static uint64_t fingerprint(const ms_game *game) {
    ms_options options = ms_game_options(game);
    size_t cells = (size_t)(options.rows * options.cols);
    size_t counts[] = {ms_game_moves(game, NULL, 0), ms_game_changed(game, NULL, 0),
                       ms_game_status(game), (size_t)ms_game_safe_left(game),
                       (size_t)ms_game_mines_left(game)};
    return hash(hash(hash(0, counts, sizeof counts), ms_game_view(game), cells),
                ms_game_board(game), cells);
}

static void games(ms_options options, int32_t moves) {
    ms_game *game, *other;
    SURVIVE(ms_game_new(&options, &game), live == 0)
    for (int32_t move = 0; move < moves; move++) {
        int32_t row = move * 7 % options.rows, col = move * 11 % (options.cols - 1);
        uint64_t before = fingerprint(game);
        SURVIVE(move % 3 == 0   ? ms_game_reveal(game, row, col, NULL)
                : move % 3 == 1 ? ms_game_toggle_flag(game, row, col)
                                : ms_game_chord(game, row, col, NULL),
                fingerprint(game) == before)
        if (ms_game_status(game) != MS_PLAYING) ms_game_undo(game);
    }
    const uint8_t *board = ms_game_board(game), *view = ms_game_view(game);
    long held = live;
    for (int way = 0; way < 4; way++) {
        SURVIVE(way < 2    ? ms_game_copy(game, way, &other)
                : way == 2 ? ms_game_from_board(&options, board, view, &other)
                           : ms_game_resume(&options, board, view, &other),
                live == held)
        ms_game_free(other);
    }
    ms_game_free(game);
}

static void batches(ms_options options) {
    ms_batch *batch, *other;
    int32_t opened[2];
    size_t size = 2 * (size_t)(options.rows * options.cols);
    SURVIVE(ms_batch_new(&options, 2, &batch), live == 0)
    uint64_t hidden = hash(0, ms_batch_views(batch), size);
    SURVIVE(ms_batch_step(batch, (int64_t[]){3, 4}, opened, NULL),
            hash(0, ms_batch_views(batch), size) == hidden &&
                hash(0, ms_batch_boards(batch), size) == hidden)
    SURVIVE(ms_batch_resume(&options, 2, ms_batch_indices(batch), ms_batch_boards(batch),
                            ms_batch_views(batch), &other),
            true)
    ms_batch_free(other);
    ms_batch_free(batch);
}

static void functions(ms_options options) {
    int32_t rows = options.rows, cols = options.cols, mines = options.mines;
    size_t cells = (size_t)(rows * cols), wins;
    uint8_t *board = malloc(cells), *view = malloc(cells);
    double *risks = malloc(cells * sizeof *risks);
    ms_cell start = {3, 3}, cell;
    ms_metrics metrics;
    SURVIVE(ms_place_mines(&options, &start, board, NULL), live == 0)
    SURVIVE(ms_generate(&options, &start, 1, board, NULL), live == 0)
    SURVIVE(ms_measure(rows, cols, board, &metrics, NULL), live == 0)
    for (size_t i = 0; i < cells; i++)
        view[i] = i % 4 == 1 && i < 200 && board[i] ? board[i] : MS_HIDDEN;
    SURVIVE(ms_probabilities(rows, cols, view, mines, risks, NULL), live == 0)
    if (cells < 1000) {
        SURVIVE(ms_is_solvable(rows, cols, board, start, NULL), live == 0)
        SURVIVE(ms_simulate(&options, 6, &wins, NULL), live == 0)
        memset(view + 2, MS_HIDDEN, cells - 2);
        SURVIVE(ms_hint(rows, cols, view, mines, &cell, risks, NULL), live == 0)
    }
    SURVIVE(ms_sample_boards(rows, cols, view, mines, 1, 1, board, NULL), live == 0)
    free(risks);
    free(view);
    free(board);
}

/* Short games never allocate after they are made, however many are played. */
static void moves_need_no_memory(ms_options options) {
    ms_game *game;
    REQUIRE(ms_game_new(&options, &game) == MS_OK);
    until_failure = 0;
    for (int32_t move = 0; move < 1000; move++) {
        if (move % 10 == 0) ms_game_reset(game, 1, (uint64_t)move);
        REQUIRE(ms_game_reveal(game, move * 7 % options.rows, move % options.cols, NULL) >= 0);
    }
    until_failure = -1;
    ms_game_free(game);
}

int main(void) {
    ms_options cases[] = {ms_default_options(16, 30, 99), ms_default_options(16, 30, 99),
                          ms_default_options(4, 5, 4), ms_default_options(1500, 1500, 400000)};
    cases[1].no_guess = true;
    moves_need_no_memory(cases[0]);
    for (int i = 0; i < 4; i++) {
        games(cases[i], i < 3 ? 900 : 1);
        batches(cases[i]);
        functions(cases[i]);
        REQUIRE(live == 0);
    }
    printf("%ld\n", failures);
    return 0;
}
