/* The shuffle for several small boards at once, one board to a vector lane. */
#ifndef MSI_DRAWS_H
#define MSI_DRAWS_H

#include "../base/options.h"
#include "../base/random.h"
#include "count.h"

enum { MSI_DRAW_LANES = 8, MSI_MOST_LANE_PICKS = MSI_BAND_CELLS / 2 };

typedef struct {
    uint16_t drawn[MSI_MOST_LANE_PICKS][MSI_DRAW_LANES];
    msi_random streams[MSI_DRAW_LANES];
} msi_draws;

/* The shuffle picks the mines, or the safe cells if they are fewer. */
MSI_INLINE int32_t msi_picks(int32_t cells, int32_t mines) {
    return MSI_MIN(mines, cells - mines);
}

/* Whether this CPU can run the two functions below. */
bool msi_has_lanes(void);

/* Writes MSI_DECK_MINE on `picks` cards of each blank deck, in windows that lie end to end
 * (count.h). The streams must be new, and are left as the shuffle leaves them. False in the rare
 * case that a draw might have had to be repeated: the boards must then be shuffled one by one. */
bool msi_shuffle_lanes(int32_t cells, int32_t picks, msi_draws *draws, uint8_t *decks);

/* For decks with different numbers of picks. It only fills draws->drawn, and leaves the cards to
 * the caller. The streams and the result are as for msi_shuffle_lanes. */
bool msi_draw_lanes(int32_t cells, const int32_t picks[MSI_DRAW_LANES], msi_draws *draws);

#endif
