/* What the binding and an adviser need of a game beyond the public header. */
#ifndef MSI_GAME_H
#define MSI_GAME_H

#include "../include/minesweeper.h"
#include "patch.h"

/* What it takes to follow a game. While `rewinds` stays the same, patches are only added, and they
 * hold every cell that has changed. They may move in memory with the next move. */
typedef struct {
    const msi_patch *patches;
    size_t patch_count;
    uint64_t rewinds;
} msi_trail;

msi_trail msi_game_trail(const ms_game *game);

/* The index of the next game: one more, or on a fixed board the same. */
uint64_t msi_game_next_index(const ms_game *game);

/* Whether the next reveal is a first click that cannot hit a mine. */
bool msi_game_is_protected(const ms_game *game);

/* Makes stored moves, and stops at the first that fails, whose index it writes to *fault. That is
 * MS_ERROR_ARGUMENT for a move that does nothing, and MS_ERROR_BOARD for one that would have to lay
 * the mines. */
int msi_game_replay(ms_game *game, const ms_move *moves, size_t count, size_t *fault,
                    const ms_host *host);

#endif
