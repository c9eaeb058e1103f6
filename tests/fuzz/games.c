/* Any sequence of calls on a game, with good arguments and bad, keeps it sound. */
#include "arguments.h"

static void check_game(const ms_game *game, const uint8_t *before, bool failed) {
    ms_options options = ms_game_options(game);
    const uint8_t *view = ms_game_view(game), *board = ms_game_board(game);
    int32_t cells = options.rows * options.cols, tally[MS_SAFE + 1] = {0};
    size_t differing = 0;
    for (int32_t i = 0; i < cells; i++) {
        bool is_open = view[i] <= MS_MINE || view[i] == MS_SAFE;
        REQUIRE(!is_open || (board && view[i] == board[i]));
        tally[view[i]]++;
        differing += view[i] != before[i];
    }
    int32_t hit = tally[MS_MINE], lives = options.lives ? options.lives : 1;
    int32_t survived = hit < lives ? hit : lives - 1;
    REQUIRE(ms_game_safe_left(game) == tally[MS_HIDDEN] + tally[MS_FLAG] + hit - options.mines);
    REQUIRE(ms_game_mines_left(game) == options.mines - tally[MS_FLAG] - survived);
    REQUIRE(ms_game_lives_left(game) == (hit < lives ? lives - hit : 0));
    REQUIRE(ms_game_status(game) == (hit >= lives              ? MS_LOST
                                     : ms_game_safe_left(game) ? MS_PLAYING
                                                               : MS_WON));
    REQUIRE(board || !ms_game_has_fixed_board(game));
    ms_cell changed[MOST_CELLS];
    REQUIRE(differing == (failed ? 0 : ms_game_changed(game, changed, MOST_CELLS)));
    for (size_t i = 0; i < differing; i++) {
        int32_t cell = changed[i].row * options.cols + changed[i].col;
        REQUIRE(view[cell] != before[cell]);
        REQUIRE(i == 0 || cell > changed[i - 1].row * options.cols + changed[i - 1].col);
    }
    ms_cell start;
    if (ms_game_start_cell(game, &start))
        REQUIRE(view[start.row * options.cols + start.col] < MS_MINE);
}

/* Makes a move, of a kind that may be unknown. Its waves must turn the old view into the new. */
static int apply(ms_game *game, ms_move move, const ms_host *host) {
    ms_options options = ms_game_options(game);
    size_t cells = (size_t)(options.rows * options.cols);
    uint8_t drawn[MOST_CELLS];
    memcpy(drawn, ms_game_view(game), cells);
    int effect = ms_game_apply(game, move, host);
    if (effect < 0) return effect;
    ms_change changes[MOST_CELLS], first;
    int32_t count = ms_game_waves(game, changes, MOST_CELLS);
    REQUIRE((count > 0) == (effect >= MS_HIT_MINE));
    REQUIRE(ms_game_waves(game, &first, 1) == count);
    REQUIRE(count == 0 || memcmp(&first, changes, sizeof first) == 0);
    for (int32_t i = 0, wave = 0; i < count; wave = changes[i++].wave) {
        uint8_t *cell = &drawn[changes[i].row * options.cols + changes[i].col];
        REQUIRE(changes[i].wave == wave || (i > 0 && changes[i].wave == wave + 1));
        REQUIRE(*cell != changes[i].code);
        *cell = (uint8_t)changes[i].code;
    }
    REQUIRE(memcmp(drawn, ms_game_view(game), cells) == 0);
    return effect;
}

static void check_hint(ms_adviser *adviser, const ms_game *game, const ms_host *host) {
    ms_options options = ms_game_options(game);
    ms_grid grid = {options.rows, options.cols, options.geometry};
    const uint8_t *view = ms_game_view(game), *board = ms_game_board(game);
    ms_cell cell, expected;
    double risk, expected_risk;
    int found = ms_adviser_hint(adviser, &cell, &risk, host);
    if (found == MS_ERROR_INTERRUPTED || found == MS_ERROR_TOO_HARD) return;
    REQUIRE(found >= 0);
    if (!board) return;
    if (ms_stack_hint(grid, 1, view, &options.mines, 1, &expected, &expected_risk, NULL, NULL))
        return;
    REQUIRE(found == (expected.row >= 0));
    if (!found) return;
    int32_t at = cell.row * grid.cols + cell.col;
    int32_t expected_at = expected.row * grid.cols + expected.col;
    REQUIRE(view[at] == view[expected_at]);
    REQUIRE(expected_risk == 0 ? risk == 0 && board[at] != MS_MINE : at == expected_at);
}

static void check_risks_and_steps(ms_adviser *adviser, const ms_game *game, const ms_host *host) {
    ms_options options = ms_game_options(game);
    const uint8_t *board = ms_game_board(game);
    double risks[MOST_CELLS];
    int error = ms_adviser_probabilities(adviser, risks, host);
    REQUIRE((error == MS_ERROR_ARGUMENT) == (options.rule == MS_RULE_LOCAL));
    for (int32_t i = 0; !error && board && i < options.rows * options.cols; i++)
        REQUIRE(board[i] == MS_MINE ? risks[i] > 0 : risks[i] < 1);
    ms_step *steps;
    size_t count;
    if (ms_adviser_explain(adviser, &steps, &count, host)) return;
    REQUIRE(count == 0 || steps[count - 1].safe_count > 0);
    ms_steps_free(steps);
    uint8_t wanted[MOST_CELLS] = {1};
    if (ms_adviser_explain_cells(adviser, wanted, &steps, &count, host)) return;
    for (size_t i = 0; i < count; i++) REQUIRE(steps[i].clue_count > 0);
    ms_steps_free(steps);
}

/* Lays a board that fits the view, or one that may not. */
static void redeal(ms_game *game, bool fitting, const ms_host *host) {
    ms_options options = ms_game_options(game);
    ms_grid grid = {options.rows, options.cols, options.geometry};
    uint8_t board[MOST_CELLS];
    options.index++;
    if (fitting ? ms_stack_sample_boards(grid, 1, ms_game_view(game), &options.mines, 1, NULL, 1, 1,
                                         board, NULL, host)
                : ms_generate(&options, NULL, 1, board, host))
        return;
    bool allowed =
        ms_game_board(game) && ms_game_status(game) == MS_PLAYING && options.rule != MS_RULE_LOCAL;
    REQUIRE(ms_game_redeal(game, board) == MS_OK || !fitting || !allowed);
}

/* A flag has no verdict, and a move that was recorded is never wasted. */
static void check_review(const ms_game *game, const ms_host *host) {
    enum { MOST_MOVES = 20 };
    ms_move moves[MOST_MOVES];
    ms_judgement judged[MOST_MOVES];
    size_t count = ms_game_moves(game, moves, MOST_MOVES);
    if (count > MOST_MOVES || ms_game_review(game, judged, host)) return;
    for (size_t i = 0; i < count; i++) {
        REQUIRE(moves[i].kind != MS_MOVE_FLAG || judged[i].verdict == MS_UNJUDGED);
        REQUIRE(judged[i].verdict != MS_WASTED);
    }
}

/* Makes one call, and returns its result. */
static int call(ms_game **game, ms_adviser **adviser, input *bytes, const ms_host *host) {
    ms_options options = ms_game_options(*game);
    int kind = take(bytes, 12), coin = take(bytes, 2);
    ms_cell at = take_cell(bytes, options.rows, options.cols), start;
    if (kind < 2)
        return apply(*game, (ms_move){(ms_move_kind)take(bytes, 4), at.row, at.col}, host);
    if (kind < 4) return ms_game_reveal(*game, at.row, at.col, host);
    if (kind == 4) return ms_game_chord(*game, at.row, at.col, host);
    if (kind == 5) return ms_game_toggle_flag(*game, at.row, at.col);
    if (kind == 6) return ms_game_set_flag(*game, at.row, at.col, coin);
    if (kind == 7) return ms_game_undo(*game);
    if (kind == 8 && ms_game_start_cell(*game, &start))
        return ms_game_restart(*game, (uint64_t)at.row, (uint64_t)at.col, host);
    if (kind == 8) return ms_game_reset(*game, (uint64_t)at.row, (uint64_t)at.col), MS_OK;
    if (kind == 9) return redeal(*game, coin, host), MS_ERROR_ARGUMENT;
    ms_game *next;
    const uint8_t *board = ms_game_board(*game), *view = ms_game_view(*game);
    int error;
    if (kind == 10)
        error = ms_game_copy(*game, coin, &next);
    else if (coin)
        error = ms_game_from_board(&options, board, view, &next);
    else if (ms_game_start_cell(*game, &start))
        error = ms_game_resume_at(&options, &start, board, view, &next);
    else
        error = ms_game_resume(&options, board, view, &next);
    REQUIRE(error == MS_OK || !board);
    if (error) return error;
    ms_game_free(*game);
    ms_adviser_free(*adviser);
    *game = next;
    REQUIRE(ms_adviser_new(next, adviser) == MS_OK);
    return MS_ERROR_ARGUMENT; /* like a failure, it must leave the view as it was */
}

static void check_history(ms_game *game, size_t cells) {
    ms_move oldest;
    for (size_t moves = ms_game_moves(game, &oldest, 1); moves; moves--)
        REQUIRE(ms_game_undo(game));
    REQUIRE(!ms_game_undo(game));
    const uint8_t *start = ms_game_start_view(game), *view = ms_game_view(game);
    for (size_t i = 0; i < cells; i++)
        REQUIRE(start ? view[i] == start[i] : view[i] == MS_HIDDEN || view[i] == MS_VOID);
}

static void check_dealing(const ms_options *options, ms_cell start, const ms_host *host) {
    ms_grid grid = {options->rows, options->cols, options->geometry};
    size_t cells = (size_t)(grid.rows * grid.cols), count = options->hardest ? 1 : 9;
    uint8_t *boards = malloc(count * cells + !cells), mask[MOST_CELLS], grade;
    const ms_cell *first = start.row < 0 ? NULL : &start;
    int error = ms_generate(options, first, count, boards, host);
    REQUIRE(*ms_error_message(error) && *ms_version());
    if (error == MS_OK) {
        REQUIRE(options->mines <= ms_max_mines(options, first) || !first);
        REQUIRE(ms_place_mines(options, first, mask, NULL) == MS_OK);
        for (size_t i = 0; i < cells; i++) REQUIRE(mask[i] == (boards[i] == MS_MINE));
    }
    if (error == MS_OK && (options->hardest || options->no_guess)) {
        REQUIRE(ms_stack_grade(grid, 1, boards, first, 1, &grade, NULL, NULL) == MS_OK);
        REQUIRE(grade >= options->easiest);
        REQUIRE(grade <= (options->no_guess ? MS_EXTREME : options->hardest));
    }
    free(boards);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    input bytes = {data, data + size};
    ms_geometry *geometry;
    ms_options options = take_options(&bytes, &geometry);
    int polls_left = take(&bytes, 4);
    ms_host host = impatient_host(&polls_left);
    ms_cell start = take_cell(&bytes, options.rows, options.cols);
    check_dealing(&options, start, &host);

    ms_game *game;
    int error = take(&bytes, 3) ? ms_game_new(&options, &game)
                                : ms_game_new_at(&options, &start, &game, &host);
    ms_geometry_free(geometry); /* the game has its own */
    if (error) return 0;
    ms_adviser *adviser;
    REQUIRE(ms_adviser_new(game, &adviser) == MS_OK);
    size_t cells = (size_t)(options.rows * options.cols);
    int calls = options.no_guess || options.hardest ? 10 : 200;
    for (uint8_t before[MOST_CELLS]; calls && bytes.next < bytes.end; calls--) {
        memcpy(before, ms_game_view(game), cells);
        bool failed = call(&game, &adviser, &bytes, &host) < 0;
        check_game(game, before, failed);
        int question = take(&bytes, 64); /* seldom, since the solver costs more than a move */
        if (question < 6) check_hint(adviser, game, &host);
        if (question == 7) check_review(game, &host);
        if (question == 6) check_risks_and_steps(adviser, game, &host);
    }
    ms_adviser_free(adviser);
    check_history(game, cells);
    ms_game_free(game);
    return 0;
}
