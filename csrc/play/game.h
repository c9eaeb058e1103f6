/* What the binding needs of a game beyond the public header. */
#ifndef MSI_GAME_H
#define MSI_GAME_H

#include "../include/minesweeper.h"

/* Starts the next index of the same seed, or a fixed board again. */
void msi_game_advance(ms_game *game);

/* Whether the next reveal is a first click that cannot hit a mine. */
bool msi_game_is_protected(const ms_game *game);

#endif
