/* Changing a game in play: moves, undo and redeal. */
#include "../board/count.h"
#include "../deal/generate.h"
#include "game_state.h"

#include <stdlib.h>

/* The cell's number, or MS_ERROR_CELL. */
MSI_INLINE int32_t locate(const ms_game *game, int32_t row, int32_t col) {
    const ms_options *options = &game->field.options;
    if (!msi_is_on_board(options->rows, options->cols, row, col)) return MS_ERROR_CELL;
    return row * options->cols + col;
}

/* The cell must be closed. */
static void toggle_flag(ms_game *game, int32_t cell) {
    bool was_flagged = game->field.view[cell] == MS_FLAG;
    game->field.view[cell] = was_flagged ? MS_HIDDEN : MS_FLAG;
    game->flags += was_flagged ? -1 : 1;
}

/* The first reveal deals the board. If it then fails, the game stays undealt. */
MSI_INLINE int32_t deal_and_reveal(ms_game *game, int32_t cell, const ms_host *host) {
    msi_field *field = &game->field;
    if (!game->dealt) {
        int error = msi_deal(&field->options, cell, field->board, host);
        if (error) return error;
    }
    int32_t opened = msi_reveal(field, cell, host);
    if (opened >= 0) game->dealt = true;
    return opened;
}

/* Makes a move and records it. Returns how many safe cells it opened, or an error. */
MSI_INLINE int32_t play(ms_game *game, ms_move_kind kind, int32_t cell, const ms_host *host) {
    msi_field *field = &game->field;
    msi_patch *patches = msi_history_begin(&game->history, msi_patches_per_move(&field->options));
    if (!patches) return MS_ERROR_MEMORY;
    field->patches = patches;
    int32_t lives_before = field->lives_left;
    int32_t opened = 0;
    if (kind == MS_MOVE_FLAG) {
        toggle_flag(game, cell);
        *field->patches++ = msi_patch_of_cell(cell);
    } else if (kind == MS_MOVE_CHORD) {
        opened = msi_chord(field, cell, host);
    } else {
        opened = deal_and_reveal(game, cell, host);
    }
    if (opened < 0) return opened;
    msi_record record = {
        .kind = (uint8_t)kind,
        .mines_hit = (uint8_t)(lives_before - field->lives_left),
        .cell = cell,
        .opened = opened,
        .patch_count = (int32_t)(field->patches - patches),
    };
    msi_history_commit(&game->history, record, patches);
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
    if (cell < 0) return cell;
    return play(game, MS_MOVE_CHORD, cell, host);
}

int ms_game_set_flag(ms_game *game, int32_t row, int32_t col, bool on) {
    int32_t cell = locate(game, row, col);
    if (cell < 0) return cell;
    uint8_t opposite = on ? MS_HIDDEN : MS_FLAG;
    if (game->field.status == MS_PLAYING && game->field.view[cell] == opposite) {
        int32_t result = play(game, MS_MOVE_FLAG, cell, NULL);
        return result < 0 ? result : on;
    }
    msi_history_nothing_changed(&game->history);
    return game->field.view[cell] == MS_FLAG;
}

int ms_game_toggle_flag(ms_game *game, int32_t row, int32_t col) {
    int32_t cell = locate(game, row, col);
    if (cell < 0) return cell;
    return ms_game_set_flag(game, row, col, game->field.view[cell] != MS_FLAG);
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

/* Why a move has changed nothing. */
static ms_effect why_nothing_changed(const msi_field *field, ms_move_kind kind, int32_t cell) {
    uint8_t shown = field->view[cell];
    if (field->status != MS_PLAYING) return MS_GAME_OVER;
    if (shown == MS_VOID) return MS_HOLE;
    if (kind != MS_MOVE_CHORD) return shown == MS_FLAG ? MS_UNDER_FLAG : MS_ALREADY_OPEN;
    if (!msi_is_number(shown)) return MS_NOT_A_NUMBER;
    return msi_flags_match(field, cell) ? MS_NOTHING_TO_OPEN : MS_WRONG_FLAG_COUNT;
}

int ms_game_apply(ms_game *game, ms_move move, const ms_host *host) {
    const msi_field *field = &game->field;
    int32_t lives_before = field->lives_left;
    int32_t result = make_move(game, move, host);
    if (result < 0) return result;
    int32_t cell = locate(game, move.row, move.col);
    if (!msi_history_just_moved(&game->history))
        return (int)why_nothing_changed(field, move.kind, cell);
    if (move.kind == MS_MOVE_FLAG) return field->view[cell] == MS_FLAG ? MS_FLAGGED : MS_UNFLAGGED;
    return field->lives_left < lives_before ? MS_HIT_MINE : MS_OPENED;
}

int msi_game_replay(ms_game *game, const ms_move *moves, size_t count, size_t *fault,
                    const ms_host *host) {
    for (*fault = 0; *fault < count; ++*fault) {
        ms_move move = moves[*fault];
        if (move.kind != MS_MOVE_FLAG && !game->dealt) return MS_ERROR_BOARD;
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
        msi_hide_patch(game->field.view, (int32_t)msi_game_cells(game), history->patches[i]);
}

bool ms_game_undo(ms_game *game) {
    msi_history_nothing_changed(&game->history);
    if (game->history.record_count == 0) return false;
    game->rewinds++;
    msi_record record = msi_history_pop(&game->history);
    if (record.kind == MS_MOVE_FLAG)
        toggle_flag(game, record.cell);
    else
        hide_changed_cells(game);
    msi_field *field = &game->field;
    msi_tally_move(field, -record.opened, -record.mines_hit);
    /* Undoing the first click takes the mines up again, so that the next is protected too. */
    if (record.kind == MS_MOVE_REVEAL && msi_is_unopened(field)) game->dealt = game->fixed_board;
    return true;
}

/* Copies `board`, and checks that the copy has the game's number of mines and fits its view. */
static int check_redeal(const msi_field *field, const uint8_t *board, uint8_t *copy) {
    int32_t mines = msi_copy_board(msi_grid_of(&field->options), board, copy);
    if (mines < 0) return mines;
    if (mines != field->options.mines) return MS_ERROR_MINES;
    int32_t wrong = 0;
    for (int32_t cell = 0; cell < msi_cell_count(&field->options); cell++)
        wrong += !msi_can_show(copy[cell], field->view[cell]);
    return wrong ? MS_ERROR_VIEW : MS_OK;
}

/* The local rule is refused, since what its moves open depends on mines that they do not show. */
int ms_game_redeal(ms_game *game, const uint8_t *board) {
    msi_field *field = &game->field;
    if (!game->dealt || field->status != MS_PLAYING || field->options.rule == MS_RULE_LOCAL)
        return MS_ERROR_ARGUMENT;
    uint8_t *copy = malloc(msi_game_cells(game));
    if (!copy) return MS_ERROR_MEMORY;
    int error = check_redeal(field, board, copy);
    if (!error) {
        memcpy(field->board, copy, msi_game_cells(game));
        msi_history_nothing_changed(&game->history);
    }
    free(copy);
    return error;
}
