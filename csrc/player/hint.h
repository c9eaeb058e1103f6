/* Choosing a hint in a position, whether it was just read or has followed a game. */
#ifndef MSI_HINT_H
#define MSI_HINT_H

#include "player.h"

/* A search for safe cells through a position's decided spots. It goes on from where it stopped, so
 * a whole game goes through the list about once:
 *
 *     decided    open  mine  flagged  open  flagged  hidden  mine  hidden
 *                            ^ first_closed          ^ first_hidden
 *
 * Start both marks at 0. When a safe cell loses its flag, move first_hidden back to first_closed.
 */
typedef struct {
    const uint8_t *view;
    int32_t first_closed; /* no safe spot before this one is closed */
    int32_t first_hidden; /* no safe spot before this one is closed without a flag */
} msi_safe_search;

/* A closed spot that is known to be safe and has no flag, or 0. */
int32_t msi_unflagged_safe_spot(const msi_position *position, msi_safe_search *search);

/* Returns the spot to open and writes its risk. Returns 0 with nothing to open, or an error. The
 * player needs only its solver initialised. What this decides in the position is certain. */
int32_t msi_choose_hint(msi_player *player, msi_safe_search *search, double *risk);

MSI_INLINE ms_cell msi_cell_at_spot(const msi_position *position, int32_t spot) {
    return msi_cell_at(msi_position_grid(position), msi_cell_of(position, spot));
}

#endif
