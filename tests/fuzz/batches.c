/* After any sequence of calls, good and bad, each slot of a batch plays as a single game does. */
#include "arguments.h"

enum { SLOTS = 11 }; /* a group of boards that are dealt together, and a rest */

static size_t cells_of(const ms_batch *batch) {
    ms_options options = ms_batch_options(batch);
    return (size_t)(options.rows * options.cols);
}

static void check_same(const ms_batch *batch, const ms_batch *other) {
    size_t size = SLOTS * cells_of(batch);
    REQUIRE(ms_batch_size(batch) == SLOTS && ms_batch_size(other) == SLOTS);
    REQUIRE(!memcmp(ms_batch_boards(batch), ms_batch_boards(other), size));
    REQUIRE(!memcmp(ms_batch_views(batch), ms_batch_views(other), size));
    REQUIRE(!memcmp(ms_batch_statuses(batch), ms_batch_statuses(other), SLOTS));
    REQUIRE(!memcmp(ms_batch_origins(batch), ms_batch_origins(other), SLOTS));
    REQUIRE(!memcmp(ms_batch_indices(batch), ms_batch_indices(other), SLOTS * sizeof(uint64_t)));
    REQUIRE(!memcmp(ms_batch_mines(batch), ms_batch_mines(other), SLOTS * sizeof(int32_t)));
}

static int step(ms_batch *batch, const ms_batch *before, const uint8_t *where, input *bytes,
                const ms_host *host) {
    size_t cells = cells_of(batch), fault;
    int64_t actions[SLOTS], cols = ms_batch_options(batch).cols;
    int32_t opened[SLOTS];
    for (size_t slot = 0; slot < SLOTS; slot++) actions[slot] = take(bytes, (int)cells);
    if (take(bytes, 16) == 15) actions[5] = take(bytes, 2) ? -1 : (int64_t)cells;
    int error = where ? ms_batch_step_where(batch, actions, where, opened, &fault, host)
                      : ms_batch_step(batch, actions, opened, host);
    for (size_t slot = 0; !error && slot < SLOTS; slot++) {
        ms_game *game;
        REQUIRE(ms_batch_game(before, slot, &game) == MS_OK);
        int32_t row = (int32_t)(actions[slot] / cols), col = (int32_t)(actions[slot] % cols);
        bool moves = (!where || where[slot]) && ms_game_status(game) == MS_PLAYING;
        REQUIRE(opened[slot] == (moves ? ms_game_reveal(game, row, col, NULL) : 0));
        REQUIRE(!memcmp(ms_game_view(game), ms_batch_views(batch) + slot * cells, cells));
        REQUIRE(ms_game_status(game) == ms_batch_statuses(batch)[slot]);
        REQUIRE(ms_game_safe_left(game) == ms_batch_safe_left(batch)[slot]);
        REQUIRE(ms_game_options(game).mines == ms_batch_mines(batch)[slot]);
        ms_game_free(game);
    }
    return error;
}

/* Loads the positions of the first slots into others, at times with a cell changed. */
static int load(ms_batch *batch, const ms_batch *before, input *bytes, const ms_host *host) {
    size_t cells = cells_of(batch), slots[2], fault;
    uint8_t views[2 * MOST_CELLS];
    memcpy(views, ms_batch_views(before), 2 * cells);
    if (take(bytes, 4) == 3) views[cells / 2] = (uint8_t)take(bytes, 14);
    for (int i = 0; i < 2; i++) slots[i] = (size_t)take(bytes, SLOTS + 1);
    int counts = take(bytes, 12);
    return ms_batch_load(batch, 2, counts < 6 ? slots : NULL, ms_batch_boards(before),
                         (size_t)(1 + counts % 2), views, (size_t)(counts % 3), &fault, host);
}

/* Mostly counts that fit, and at times one too many or too few. */
static void take_mines(input *bytes, int32_t room, int32_t mines[SLOTS]) {
    for (int slot = 0; slot < SLOTS; slot++) mines[slot] = take(bytes, room + 1);
    if (take(bytes, 8) == 7) mines[take(bytes, SLOTS)] = take(bytes, 2) ? -1 : room + 1;
}

static void set_mines(ms_batch *batch, const ms_batch *before, const uint8_t *mask, input *bytes) {
    ms_options options = ms_batch_options(batch);
    int32_t room = ms_max_mines(&options, NULL), mines[SLOTS];
    /* A dense puzzle takes long to fail. */
    take_mines(bytes, options.no_guess || options.hardest ? options.mines : room, mines);
    size_t count = take(bytes, 4) ? SLOTS : 1, fault;
    int error = ms_batch_set_mines(batch, mask, mines, count, &fault);
    if (error) {
        int32_t refused = mines[count == 1 ? 0 : fault];
        REQUIRE(error == MS_ERROR_MINES && (refused < 0 || refused > room));
    }
    for (size_t slot = 0; slot < SLOTS; slot++) {
        int32_t expected = ms_batch_next_mines(before)[slot];
        if (!error && (!mask || mask[slot])) expected = mines[count == 1 ? 0 : slot];
        REQUIRE(ms_batch_next_mines(batch)[slot] == expected);
    }
    check_same(batch, before);
}

static void call(ms_batch *batch, input *bytes, const ms_host *host) {
    ms_batch *before;
    REQUIRE(ms_batch_copy(batch, &before) == MS_OK);
    uint8_t mask[SLOTS];
    int kind = take(bytes, 14), bits = take(bytes, 1 << SLOTS), error = MS_OK;
    for (int slot = 0; slot < SLOTS; slot++) mask[slot] = bits >> slot & 1;
    if (kind < 7)
        error = step(batch, before, kind % 2 ? mask : NULL, bytes, host);
    else if (kind < 9)
        ms_batch_reset(batch, bits ? mask : NULL, host);
    else if (kind < 11)
        error = load(batch, before, bytes, host);
    else if (kind < 12)
        ms_batch_reseed(batch, (uint64_t)bits, UINT64_MAX - 3, host);
    else
        set_mines(batch, before, kind % 2 ? mask : NULL, bytes);
    if (error) check_same(batch, before);
    ms_batch_free(before);
}

static void check_resuming(const ms_batch *batch) {
    if (memchr(ms_batch_origins(batch), MS_LOADED, SLOTS)) return;
    ms_options options = ms_batch_options(batch);
    for (size_t slot = 0; slot < SLOTS; slot++)
        if (ms_batch_mines(batch)[slot] != options.mines) return;
    ms_batch *copy;
    REQUIRE(ms_batch_resume(&options, SLOTS, ms_batch_indices(batch), ms_batch_boards(batch),
                            ms_batch_views(batch), &copy) == MS_OK);
    check_same(batch, copy);
    ms_batch_free(copy);
}

static void check_simulating(const ms_options *options, ms_cell start, const ms_host *host) {
    size_t wins, fault;
    bool won[2];
    if (ms_simulate(options, 2, &wins, host) == MS_OK) REQUIRE(wins == 2 || !options->no_guess);
    if (ms_simulate_from(options, &start, 2, &wins, won, &fault, host) == MS_OK)
        REQUIRE(wins == (size_t)won[0] + won[1]);
    int32_t safe_left[2], guesses[2], stuck_at[2];
    ms_records records = {won, safe_left, guesses, stuck_at};
    if (ms_simulate_records(options, &start, 2, &wins, &records, &fault, host)) return;
    REQUIRE(won[0] == (safe_left[0] == 0) && (guesses[0] == 0) == (stuck_at[0] == 0));
}

static void check_generating_each(ms_options options, input *bytes, const ms_host *host) {
    static uint8_t boards[SLOTS * MOST_CELLS], alone[MOST_CELLS];
    int32_t room = ms_max_mines(&options, NULL), mines[SLOTS];
    if (room < 0 || options.no_guess || options.hardest) return;
    take_mines(bytes, room, mines);
    ms_cell starts[SLOTS];
    for (int i = 0; i < SLOTS; i++)
        starts[i] = (ms_cell){take(bytes, options.rows), take(bytes, options.cols)};
    if (take(bytes, 4) == 3) starts[3] = take_cell(bytes, options.rows, options.cols);
    size_t cells = (size_t)(options.rows * options.cols), fault;
    int error =
        ms_generate_each(&options, SLOTS, mines, SLOTS, starts, SLOTS, boards, &fault, host);
    for (size_t i = 0; i < SLOTS; i++, options.index++) {
        options.mines = mines[i];
        int own_error = ms_generate(&options, &starts[i], 1, alone, NULL);
        if (!error) REQUIRE(own_error == MS_OK && !memcmp(alone, boards + i * cells, cells));
        if (error && i == fault) REQUIRE(own_error == error);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input bytes = {data, data + size};
    ms_geometry *geometry;
    ms_options options = take_options(&bytes, &geometry);
    int polls_left = take(&bytes, 32);
    ms_host host = impatient_host(&polls_left);
    if (options.rows * options.cols < 60 && take(&bytes, 8) == 7)
        check_simulating(&options, take_cell(&bytes, options.rows, options.cols), &host);
    if (take(&bytes, 4) == 3) check_generating_each(options, &bytes, &host);

    ms_batch *batch;
    int error = ms_batch_new(&options, SLOTS, &batch);
    ms_geometry_free(geometry); /* the batch has its own */
    if (error) return 0;
    int calls = options.no_guess || options.hardest ? 2 : 20;
    for (; calls && bytes.next < bytes.end; calls--) call(batch, &bytes, &host);
    check_resuming(batch);
    ms_batch_free(batch);
    return 0;
}
