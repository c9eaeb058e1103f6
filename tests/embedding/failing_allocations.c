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
    uint64_t before = fingerprint(game);
    if (board) SURVIVE(ms_game_redeal(game, board), fingerprint(game) == before)
    ms_game_free(game);
}

static void games_with_a_start(ms_options options) {
    ms_game *game, *other;
    ms_cell start = {3, 3};
    SURVIVE(ms_game_new_at(&options, &start, &game, NULL), live == 0)
    for (int32_t col = 0; col < options.cols; col++) {
        uint64_t before = fingerprint(game);
        SURVIVE(ms_game_apply(game, (ms_move){MS_MOVE_FLAG, 0, col}, NULL),
                fingerprint(game) == before)
    }
    uint64_t before = fingerprint(game);
    long held = live;
    SURVIVE(ms_game_restart(game, 1, 2, NULL),
            fingerprint(game) == before && ms_game_options(game).index == 0 && live == held)
    SURVIVE(ms_game_resume_at(&options, &start, ms_game_board(game), ms_game_view(game), &other),
            live == held)
    ms_game_free(other);
    ms_game_free(game);
}

/* Without memory to sort in, a large cascade's cells still come in order. */
static void changes_of_a_cascade(void) {
    enum { SIDE = 150, CELLS = SIDE * SIDE };
    static ms_cell cells[CELLS];
    static ms_change changes[CELLS];
    ms_options options = ms_default_options(SIDE, SIDE, 0);
    ms_game *game;
    REQUIRE(ms_game_new(&options, &game) == MS_OK);
    REQUIRE(ms_game_reveal(game, SIDE - 1, SIDE - 1, NULL) == CELLS);
    long held = live;
    until_failure = 0;
    REQUIRE(ms_game_changed(game, cells, CELLS) == CELLS && until_failure < 0);
    for (int32_t i = 0; i < CELLS; i++) REQUIRE(cells[i].row * SIDE + cells[i].col == i);
    for (long nth = 0; nth < 3; nth++) {
        until_failure = nth;
        int32_t result = ms_game_waves(game, changes, CELLS);
        REQUIRE(until_failure < 0 && live == held);
        REQUIRE(result == (nth < 2 ? MS_ERROR_MEMORY : CELLS)); /* the third is for sorting */
    }
    REQUIRE(changes[CELLS - 1].wave == SIDE - 1);
    ms_game_free(game);
}

/* A whole game by hints. An adviser that never meets a failure must make the same guesses. */
static void advice(ms_options options) {
    ms_game *game;
    ms_adviser *adviser, *untroubled;
    ms_cell cell, expected;
    ms_step *steps;
    size_t count;
    double risk, expected_risk, risks[16 * 30];
    REQUIRE(ms_game_new(&options, &game) == MS_OK);
    REQUIRE(ms_adviser_new(game, &untroubled) == MS_OK);
    long held = live;
    SURVIVE(ms_adviser_new(game, &adviser), live == held)
    for (int move = 0; ms_game_status(game) == MS_PLAYING; move++) {
        SURVIVE(ms_adviser_hint(adviser, &cell, &risk, NULL), true)
        REQUIRE(ms_adviser_hint(untroubled, &expected, &expected_risk, NULL) == 1);
        REQUIRE(risk == expected_risk);
        REQUIRE(risk == 0 || (cell.row == expected.row && cell.col == expected.col));
        if (move % 40 == 1) {
            held = live;
            SURVIVE(ms_adviser_probabilities(adviser, risks, NULL), live == held)
            SURVIVE(ms_adviser_explain(adviser, &steps, &count, NULL), live == held)
            ms_steps_free(steps);
        }
        REQUIRE(ms_game_reveal(game, cell.row, cell.col, NULL) >= 0);
    }
    ms_adviser_free(adviser);
    ms_adviser_free(untroubled);
    ms_game_free(game);
}

static uint64_t batch_fingerprint(const ms_batch *batch) {
    ms_options options = ms_batch_options(batch);
    size_t size = 2 * (size_t)(options.rows * options.cols);
    return hash(hash(hash(0, ms_batch_origins(batch), 2), ms_batch_views(batch), size),
                ms_batch_boards(batch), size);
}

static void batches(ms_options options) {
    ms_batch *batch, *other;
    ms_game *game;
    int32_t opened[2];
    options.lives = 0;
    SURVIVE(ms_batch_new(&options, 2, &batch), live == 0)
    uint64_t before = batch_fingerprint(batch);
    SURVIVE(ms_batch_step_where(batch, (int64_t[]){3, 4}, (uint8_t[]){1, 0}, opened, NULL, NULL),
            batch_fingerprint(batch) == before)
    before = batch_fingerprint(batch);
    SURVIVE(ms_batch_step(batch, (int64_t[]){3, 4}, opened, NULL),
            batch_fingerprint(batch) == before)
    SURVIVE(ms_batch_resume(&options, 2, ms_batch_indices(batch), ms_batch_boards(batch),
                            ms_batch_views(batch), &other),
            true)
    before = batch_fingerprint(batch);
    SURVIVE(ms_batch_load(batch, 1, NULL, ms_batch_boards(other), 1, NULL, 0, NULL, NULL),
            batch_fingerprint(batch) == before)
    ms_batch_free(other);
    SURVIVE(ms_batch_copy(batch, &other), true)
    for (size_t slot = 0; slot < 2; slot++) {
        SURVIVE(ms_batch_game(other, slot, &game), true)
        ms_game_free(game);
    }
    ms_batch_free(other);
    ms_batch_free(batch);
}

static void classic_functions(ms_options options) {
    int32_t rows = options.rows, cols = options.cols, mines = options.mines;
    size_t cells = (size_t)(rows * cols), wins;
    uint8_t *board = malloc(cells), *view = malloc(cells);
    double *risks = malloc(cells * sizeof *risks);
    ms_cell start = {3, 3}, cell;
    ms_metrics metrics;
    SURVIVE(ms_place_mines(&options, &start, board, NULL), live == 0)
    SURVIVE(ms_generate(&options, &start, 1, board, NULL), live == 0)
    SURVIVE(ms_generate_each(&options, 1, &mines, 1, &start, 1, board, NULL, NULL), live == 0)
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

static void stacks(ms_options options) {
    enum { MOST_CELLS = 16 * 30 };
    ms_grid grid = {options.rows, options.cols, options.geometry};
    size_t cells = (size_t)(grid.rows * grid.cols), count;
    uint8_t boards[2 * MOST_CELLS], views[2 * MOST_CELLS], safe[2 * MOST_CELLS] = {0}, grades[2];
    uint8_t out[2 * MS_PLANES * MOST_CELLS];
    float risks[2 * MOST_CELLS];
    double hint_risks[2];
    ms_cell starts[2] = {{3, 3}, {3, 3}}, hints[2];
    ms_metrics metrics[2];
    ms_step *steps;
    int32_t opened[2], *mines = &options.mines;
    bool answers[2];
    options.lives = 0;
    SURVIVE(ms_simulate_from(&options, starts, 2, &count, answers, NULL, NULL), live == 0)
    SURVIVE(ms_generate(&options, starts, 2, boards, NULL), live == 0)
    SURVIVE(ms_stack_count_neighbors(grid, 2, safe, out, NULL, NULL), live == 0)
    SURVIVE(ms_stack_is_solvable(grid, 2, boards, starts, 1, answers, NULL, NULL), live == 0)
    SURVIVE(ms_stack_grade(grid, 2, boards, starts, 1, grades, NULL, NULL), live == 0)
    memset(views, MS_HIDDEN, sizeof views);
    SURVIVE(ms_stack_reveal(grid, 2, boards, views, starts, opened, answers, NULL, NULL), live == 0)
    SURVIVE(ms_stack_measure(grid, 2, boards, NULL, metrics, NULL, NULL), live == 0)
    SURVIVE(ms_stack_measure(grid, 2, boards, views, metrics, NULL, NULL), live == 0)
    SURVIVE(ms_stack_one_hot(grid, 2, views, &(uint8_t){1}, 1, out, NULL, NULL), live == 0)
    SURVIVE(ms_stack_probabilities(grid, 2, views, mines, 1, risks, sizeof *risks, NULL, NULL),
            live == 0)
    SURVIVE(ms_stack_hint(grid, 2, views, mines, 1, hints, hint_risks, NULL, NULL), live == 0)
    for (size_t i = 0; i < 2 * cells; i++) safe[i] = i % 9 == 0 && boards[i] != MS_MINE;
    SURVIVE(ms_stack_sample_boards(grid, 2, views, mines, 1, safe, 1, 2, out, NULL, NULL),
            live == 0)
    SURVIVE(ms_stack_deduce(grid, 2, views, mines, 1, out, safe, NULL, NULL), live == 0)
    SURVIVE(ms_stack_grade_from(grid, 2, boards, NULL, 0, views, false, grades, NULL, NULL),
            live == 0)
    SURVIVE(ms_explain_cells(grid, views, *mines, safe, &steps, &count, NULL), live == 0)
    ms_steps_free(steps);
    ms_judgement judged[2];
    SURVIVE(ms_stack_judge(grid, 2, views, mines, 1, &(ms_cell){0, 0}, 1, judged, NULL, NULL),
            live == 0)
    SURVIVE(ms_stack_zini(grid, 2, boards, opened, NULL, NULL), live == 0)
    do { /* a whole game, so that hard steps come up too */
        SURVIVE(ms_explain(grid, views, *mines, &steps, &count, NULL), live == 0)
        for (size_t i = 0; count && i < steps[count - 1].safe_count; i++)
            ms_stack_reveal(grid, 1, boards, views, steps[count - 1].safe + i, opened, answers,
                            NULL, NULL);
        ms_steps_free(steps);
    } while (count);
}

static void small_boards(void) {
    uint8_t view[5 * 5], board[5 * 5];
    ms_options options = ms_default_options(5, 5, 6);
    SURVIVE(ms_pencil_puzzles(&options, true, 1, view, board, NULL, NULL), live == 0)
    double chances[5 * 5];
    bool exact;
    ms_grid grid = ms_default_grid(5, 5);
    SURVIVE(ms_win_chances(grid, view, 6, NULL, 2, 1, chances, &exact, NULL), live == 0)
    memset(view, MS_HIDDEN, sizeof view);
    uint8_t wanted[5 * 5] = {1};
    SURVIVE(ms_win_chances(grid, view, 6, wanted, 2, 1, chances, &exact, NULL), live == 0)

    ms_game *game;
    REQUIRE(ms_game_new(&options, &game) == MS_OK);
    ms_judgement judged[3];
    for (int32_t row = 0; row < 5; row += 2) ms_game_reveal(game, row, row, NULL);
    long held = live;
    SURVIVE(ms_game_review(game, judged, NULL), live == held)
    ms_game_free(game);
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
    ms_geometry *hexagons;
    ms_geometry_plan plan = {.rows = 10, .cols = 12, .pattern = MS_HEX, .wrap_cols = true};
    SURVIVE(ms_geometry_new(&plan, &hexagons, NULL, NULL), live == 0)
    live = 0; /* it outlasts the other calls */
    small_boards();
    ms_options expert = ms_default_options(16, 30, 99), small = ms_default_options(10, 12, 26);
    ms_options cases[] = {expert, expert, ms_default_options(4, 5, 4),           small, small,
                          small,  small,  ms_default_options(1500, 1500, 400000)};
    cases[1].no_guess = cases[4].no_guess = true;
    cases[3].geometry = cases[4].geometry = cases[5].geometry = hexagons;
    cases[3].lives = 3;
    cases[5].easiest = cases[5].hardest = MS_HARD;
    cases[6].easiest = cases[6].hardest = MS_EXTREME;
    moves_need_no_memory(expert);
    moves_need_no_memory(cases[3]);
    changes_of_a_cascade();
    for (int i = 0; i < 8; i++) {
        games(cases[i], i < 7 ? 900 : 1);
        if (i < 7) games_with_a_start(cases[i]);
        batches(cases[i]);
        if (!cases[i].geometry) classic_functions(cases[i]);
        if (i < 7) stacks(cases[i]);
        if (i < 7) advice(cases[i]);
        REQUIRE(live == 0);
    }
    ms_geometry_free(hexagons);
    printf("%ld\n", failures);
    return 0;
}
