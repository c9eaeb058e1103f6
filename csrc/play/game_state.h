/* One game: the rules (rules.h), plus flags and a history. Four files share its state:
 *
 *     game.c             making, copying, resetting and freeing a game
 *     game_moves.c       moves, undo and redeal
 *     game_changes.c     what the last call changed
 *     game_accessors.c   what else a host can ask of it
 */
#ifndef MSI_GAME_STATE_H
#define MSI_GAME_STATE_H

#include "game.h"
#include "history.h"
#include "rules.h"

struct ms_game {
    msi_field field;
    msi_flood flood;
    ms_geometry *geometry; /* the game's own copy, or NULL */
    msi_history history;
    uint8_t *start_view; /* the view before the first move; NULL if that is all hidden */
    uint64_t rewinds;    /* how many undos and resets there have been */
    int32_t start;       /* the cell that is opened on each new board, or MSI_NO_CELL */
    int32_t flags;
    bool dealt;       /* whether field.board holds a board yet */
    bool fixed_board; /* the host gave the board, so undo and reset keep it */
    uint8_t grids[];  /* the view, then the board */
};

MSI_INLINE size_t msi_game_cells(const ms_game *game) {
    return (size_t)msi_cell_count(&game->field.options);
}

#endif
