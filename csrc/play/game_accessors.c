/* What a host can ask of a game. Nothing here changes it. */
#include "game_state.h"

bool msi_game_is_protected(const ms_game *game) {
    return !game->dealt && msi_first_click_of(&game->field.options) != MS_CLICK_ANY;
}

msi_trail msi_game_trail(const ms_game *game) {
    return (msi_trail){game->history.patches, game->history.patch_count, game->rewinds};
}

const uint8_t *ms_game_view(const ms_game *game) {
    return game->field.view;
}

const uint8_t *ms_game_board(const ms_game *game) {
    return game->dealt ? game->field.board : NULL;
}

const uint8_t *ms_game_start_view(const ms_game *game) {
    return game->start_view;
}

bool ms_game_start_cell(const ms_game *game, ms_cell *start) {
    if (game->start == MSI_NO_CELL) return false;
    *start = msi_cell_at(msi_grid_of(&game->field.options), game->start);
    return true;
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
    /* A mine that the player survived counts like a flag. The one that ended the game does not. */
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
