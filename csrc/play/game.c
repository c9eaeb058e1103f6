/* One game: the rules, plus flags and a history. */
#include "game.h"

#include "../board/count.h"
#include "../board/geometry.h"
#include "../deal/generate.h"
#include "history.h"
#include "rules.h"

#include <stdlib.h>

enum { MOVES_AT_FIRST = 64 };

struct ms_game {
    msi_field field;
    msi_flood flood;
    ms_geometry *geometry;
    msi_history history;
    uint8_t *start_view; /* NULL if all hidden */
    int32_t flags;
    bool laid, fixed_board;
    uint8_t grids[]; /* the view, then the board */
};

static size_t cell_count(const ms_game *game) {
    return (size_t)msi_cell_count(&game->field.options);
}

/* The grids are left unwritten. */
static ms_game *allocate(const ms_options *options) {
    size_t cells = (size_t)msi_cell_count(options);
    ms_game *game = malloc(sizeof *game + 2 * (cells + MSI_CACHE_LINE));
    if (!game) return NULL;
    memset(game, 0, sizeof *game);
    game->field.options = *options;
    game->field.view = msi_aligned(game->grids, MSI_CACHE_LINE);
    game->field.board = msi_aligned(game->field.view + cells, MSI_CACHE_LINE);
    game->field.flood = &game->flood;
    size_t patches = MOVES_AT_FIRST + msi_patches_per_move(options);
    if (msi_keep_geometry(&game->field.options, &game->geometry) &&
        msi_flood_init(&game->flood, msi_grid_of(&game->field.options)) &&
        msi_history_reserve(&game->history, MOVES_AT_FIRST, patches))
        return game;
    ms_game_free(game);
    return NULL;
}

static int hand_over(ms_game *game, int error, ms_game **out) {
    if (error)
        ms_game_free(game);
    else
        *out = game;
    return error;
}

/* Shows `view`, or hides everything for NULL. */
static int show(ms_game *game, const uint8_t *view) {
    game->flags = msi_adopt_view(&game->field, view);
    return MSI_MIN(game->flags, MS_OK);
}

static int remember_start(ms_game *game, const uint8_t *view) {
    if (!(game->start_view = malloc(cell_count(game)))) return MS_ERROR_MEMORY;
    memcpy(game->start_view, view, cell_count(game));
    return MS_OK;
}

static int set_position(ms_game *game, const uint8_t *board, const uint8_t *view) {
    ms_options *options = &game->field.options;
    if (board) {
        int32_t mines = msi_copy_board(msi_grid_of(options), board, game->field.board);
        if (mines < 0) return mines;
        if (game->fixed_board) options->mines = mines;
        if (mines != options->mines || msi_check_game_options(options)) return MS_ERROR_MINES;
    } else if (view) {
        msi_hide_all(msi_grid_of(options), game->field.board);
    }
    int error = show(game, view);
    return error || !view ? error : remember_start(game, game->field.view);
}

static int create(const ms_options *options, bool fixed_board, const uint8_t *board,
                  const uint8_t *view, ms_game **out) {
    int error = msi_check_game_options(options);
    if (error) return error;
    ms_game *game = allocate(options);
    if (!game) return MS_ERROR_MEMORY;
    game->fixed_board = fixed_board;
    game->laid = board != NULL;
    return hand_over(game, set_position(game, board, view), out);
}

int ms_game_new(const ms_options *options, ms_game **game) {
    return create(options, false, NULL, NULL, game);
}

int ms_game_resume(const ms_options *options, const uint8_t *board, const uint8_t *view,
                   ms_game **game) {
    return create(options, false, board, view, game);
}

int ms_game_from_board(const ms_options *options, const uint8_t *board, const uint8_t *view,
                       ms_game **game) {
    ms_options given = *options;
    given.mines = 0;
    given.no_guess = false;
    given.easiest = given.hardest = MS_UNGRADED;
    given.first_click = MS_CLICK_ANY;
    return board ? create(&given, true, board, view, game) : MS_ERROR_BOARD;
}

int ms_game_copy(const ms_game *game, bool history, ms_game **out) {
    ms_game *copy = allocate(&game->field.options);
    if (!copy) return MS_ERROR_MEMORY;
    memcpy(copy->field.view, game->field.view, cell_count(game));
    if (game->laid) memcpy(copy->field.board, game->field.board, cell_count(game));
    copy->field.safe_left = game->field.safe_left;
    copy->field.lives_left = game->field.lives_left;
    copy->field.status = game->field.status;
    copy->flags = game->flags;
    copy->fixed_board = game->fixed_board;
    copy->laid = game->laid;
    const uint8_t *start = history ? game->start_view : game->field.view;
    int error = start ? remember_start(copy, start) : MS_OK;
    if (history && !msi_history_copy(&copy->history, &game->history)) error = MS_ERROR_MEMORY;
    return hand_over(copy, error, out);
}

void ms_game_free(ms_game *game) {
    if (!game) return;
    msi_history_release(&game->history);
    free(game->flood.memory);
    free(game->start_view);
    free(game->geometry);
    free(game);
}

MSI_INLINE int32_t locate(const ms_game *game, int32_t row, int32_t col) {
    const ms_options *options = &game->field.options;
    if (!msi_is_on_board(options->rows, options->cols, row, col)) return MS_ERROR_CELL;
    return row * options->cols + col;
}

static void toggle(ms_game *game, int32_t cell) {
    game->field.view[cell] ^= MS_HIDDEN ^ MS_FLAG;
    game->flags += game->field.view[cell] == MS_FLAG ? 1 : -1;
}

MSI_INLINE int32_t play(ms_game *game, ms_move_kind kind, int32_t cell, const ms_host *host) {
    msi_field *field = &game->field;
    msi_patch *first = msi_history_begin(&game->history, msi_patches_per_move(&field->options));
    if (!first) return MS_ERROR_MEMORY;
    field->patches = first;
    int32_t opened = 0, lives = field->lives_left;
    if (kind == MS_MOVE_FLAG) {
        toggle(game, cell);
        *field->patches++ = (msi_patch){MSI_BIT(cell), cell / 64};
    } else if (kind == MS_MOVE_CHORD) {
        opened = msi_chord(field, cell, host);
    } else {
        if (!game->laid) opened = msi_deal(&field->options, cell, field->board, host);
        if (opened == MS_OK) opened = msi_reveal(field, cell, host);
        game->laid |= opened >= 0;
    }
    if (opened < 0) return opened;
    msi_record record = {(uint8_t)kind, (uint8_t)(lives - field->lives_left), cell, opened,
                         (int32_t)(field->patches - first)};
    msi_history_commit(&game->history, record, first);
    return opened;
}

int32_t ms_game_reveal(ms_game *game, int32_t row, int32_t col, const ms_host *host) {
    int32_t cell = locate(game, row, col);
    if (cell < 0) return cell;
    if (msi_can_reveal(&game->field, cell)) return play(game, MS_MOVE_REVEAL, cell, host);
    msi_history_nothing_changed(&game->history);
    return 0;
}

int32_t ms_game_chord(ms_game *game, int32_t row, int32_t col, const ms_host *host) {
    int32_t cell = locate(game, row, col);
    return cell < 0 ? cell : play(game, MS_MOVE_CHORD, cell, host);
}

int ms_game_set_flag(ms_game *game, int32_t row, int32_t col, bool on) {
    int32_t cell = locate(game, row, col);
    if (cell < 0) return cell;
    if (game->field.status == MS_PLAYING && game->field.view[cell] == (on ? MS_HIDDEN : MS_FLAG))
        return play(game, MS_MOVE_FLAG, cell, NULL) < 0 ? MS_ERROR_MEMORY : on;
    msi_history_nothing_changed(&game->history);
    return game->field.view[cell] == MS_FLAG;
}

int ms_game_toggle_flag(ms_game *game, int32_t row, int32_t col) {
    int32_t cell = locate(game, row, col);
    return cell < 0 ? cell : ms_game_set_flag(game, row, col, game->field.view[cell] != MS_FLAG);
}

static int32_t make_move(ms_game *game, ms_move move, const ms_host *host) {
    switch (move.kind) {
    case MS_MOVE_REVEAL:
        return ms_game_reveal(game, move.row, move.col, host);
    case MS_MOVE_FLAG:
        return ms_game_toggle_flag(game, move.row, move.col);
    case MS_MOVE_CHORD:
        return ms_game_chord(game, move.row, move.col, host);
    default:
        return MS_ERROR_ARGUMENT;
    }
}

int msi_game_replay(ms_game *game, const ms_move *moves, size_t count, size_t *fault,
                    const ms_host *host) {
    for (*fault = 0; *fault < count; ++*fault) {
        ms_move move = moves[*fault];
        if (move.kind != MS_MOVE_FLAG && !game->laid) return MS_ERROR_BOARD;
        size_t moves_before = game->history.record_count;
        int32_t result = make_move(game, move, host);
        if (result < 0) return result;
        if (game->history.record_count == moves_before) return MS_ERROR_ARGUMENT;
    }
    return MS_OK;
}

static void hide_changed_cells(ms_game *game) {
    const msi_history *history = &game->history;
    for (size_t i = history->changed_first; i < history->changed_end; i++)
        msi_hide_patch(game->field.view, (int32_t)cell_count(game), history->patches[i]);
}

bool ms_game_undo(ms_game *game) {
    msi_history_nothing_changed(&game->history);
    if (game->history.record_count == 0) return false;
    msi_record record = msi_history_pop(&game->history);
    if (record.kind == MS_MOVE_FLAG)
        toggle(game, record.cell);
    else
        hide_changed_cells(game);
    msi_field *field = &game->field;
    msi_tally_move(field, -record.opened, -record.mines_hit);
    if (record.kind == MS_MOVE_REVEAL && msi_is_unopened(field)) game->laid = game->fixed_board;
    return true;
}

static int check_redeal(const msi_field *field, const uint8_t *board, uint8_t *copy) {
    int32_t mines = msi_copy_board(msi_grid_of(&field->options), board, copy), wrong = 0;
    if (mines != field->options.mines) return mines < 0 ? mines : MS_ERROR_MINES;
    for (int32_t i = 0; i < msi_cell_count(&field->options); i++)
        wrong += !msi_can_show(copy[i], field->view[i]);
    return wrong ? MS_ERROR_VIEW : MS_OK;
}

/* The local rule is refused, since what its moves open depends on mines that they do not show. */
int ms_game_redeal(ms_game *game, const uint8_t *board) {
    msi_field *field = &game->field;
    if (!game->laid || field->status != MS_PLAYING || field->options.rule == MS_RULE_LOCAL)
        return MS_ERROR_ARGUMENT;
    uint8_t *copy = malloc(cell_count(game));
    int error = copy ? check_redeal(field, board, copy) : MS_ERROR_MEMORY;
    if (!error) memcpy(field->board, copy, cell_count(game));
    if (!error) msi_history_nothing_changed(&game->history);
    free(copy);
    return error;
}

/* Empties the history, leaving as its last change the cells that differ from the start view. */
static void record_reset(ms_game *game) {
    msi_history *history = &game->history;
    const uint8_t *view = game->field.view, *start = game->start_view;
    history->record_count = history->patch_count = 0;
    msi_history_nothing_changed(history);
    for (int32_t first = 0, rest = (int32_t)cell_count(game); rest > 0; first += 64, rest -= 64) {
        uint64_t bits = msi_match(view + first, rest, MS_HIDDEN);
        bits ^= start ? msi_match(start + first, rest, MS_HIDDEN)
                      : msi_low_bits(rest) & ~msi_match(view + first, rest, MS_VOID);
        if (start)
            bits |=
                msi_match(view + first, rest, MS_FLAG) ^ msi_match(start + first, rest, MS_FLAG);
        history->patches[history->changed_end++] = (msi_patch){bits, first / 64};
    }
}

void ms_game_reset(ms_game *game, uint64_t seed, uint64_t index) {
    game->field.options.seed = seed;
    game->field.options.index = index;
    game->laid = game->fixed_board;
    if (!game->fixed_board) {
        free(game->start_view);
        game->start_view = NULL;
    }
    record_reset(game);
    show(game, game->start_view);
}

void msi_game_advance(ms_game *game) {
    const ms_options *options = &game->field.options;
    ms_game_reset(game, options->seed, options->index + !game->fixed_board);
}

bool msi_game_is_protected(const ms_game *game) {
    return !game->laid && msi_first_click_of(&game->field.options) != MS_CLICK_ANY;
}

const uint8_t *ms_game_view(const ms_game *game) {
    return game->field.view;
}

const uint8_t *ms_game_board(const ms_game *game) {
    return game->laid ? game->field.board : NULL;
}

const uint8_t *ms_game_start_view(const ms_game *game) {
    return game->start_view;
}

ms_options ms_game_options(const ms_game *game) {
    return game->field.options;
}

bool ms_game_has_fixed_board(const ms_game *game) {
    return game->fixed_board;
}

ms_status ms_game_status(const ms_game *game) {
    return game->field.status;
}

int32_t ms_game_mines_left(const ms_game *game) {
    int32_t survived = msi_lives(&game->field.options) - MSI_MAX(game->field.lives_left, 1);
    return game->field.options.mines - game->flags - survived;
}

int32_t ms_game_lives_left(const ms_game *game) {
    return MSI_MAX(game->field.lives_left, 0);
}

int32_t ms_game_safe_left(const ms_game *game) {
    return game->field.safe_left;
}

size_t ms_game_moves(const ms_game *game, ms_move *moves, size_t capacity) {
    int32_t cols = game->field.options.cols;
    for (size_t i = 0; i < game->history.record_count && i < capacity; i++) {
        msi_record record = game->history.records[i];
        moves[i] = (ms_move){(ms_move_kind)record.kind, record.cell / cols, record.cell % cols};
    }
    return game->history.record_count;
}

size_t ms_game_changed(const ms_game *game, ms_cell *cells, size_t capacity) {
    int32_t cols = game->field.options.cols;
    size_t count = 0;
    for (size_t i = game->history.changed_first; i < game->history.changed_end; i++) {
        msi_patch patch = game->history.patches[i];
        for (; patch.bits && count < capacity; patch.bits &= patch.bits - 1) {
            int32_t cell = patch.word * 64 + msi_lowest_bit(patch.bits);
            cells[count++] = (ms_cell){cell / cols, cell % cols};
        }
        count += (size_t)msi_bit_count(patch.bits);
    }
    return count;
}
