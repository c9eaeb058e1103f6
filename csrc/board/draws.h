/* The shuffle's draws for several small boards at once, one board to a vector lane. */
#ifndef MSI_DRAWS_H
#define MSI_DRAWS_H

#include "../base/options.h"
#include "../base/random.h"

enum { MSI_DRAW_LANES = 8, MSI_MOST_PICKS_AHEAD = 512 };

typedef struct {
    uint16_t drawn[MSI_MOST_PICKS_AHEAD * MSI_DRAW_LANES]; /* by pick, then by lane */
    msi_random streams[MSI_DRAW_LANES];                    /* as the draws left them */
} msi_draws;

/* The shuffle picks the mines, or the safe cells if they are fewer. */
MSI_INLINE int32_t msi_picks(int32_t cells, int32_t mines) {
    return MSI_MIN(mines, cells - mines);
}

/* Draws for the boards of these indices. False if they must be drawn one by one: without
 * AVX2, for too many picks, or in the rare case that a draw might have to be repeated. */
bool msi_draw_ahead(const ms_options *options, const uint64_t indices[MSI_DRAW_LANES],
                    msi_draws *draws);

#endif
