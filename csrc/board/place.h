/* Laying the mines. The order of draws is frozen: docs/draws.md describes it. */
#ifndef MSI_PLACE_H
#define MSI_PLACE_H

#include "../base/options.h"
#include "count.h"
#include "draws.h"

/* Fills `cells` cells with `mark` on `mines` of them, evenly chosen, and 0 on the others. */
int msi_shuffle(int32_t cells, int32_t mines, msi_random *random, uint8_t mark, uint8_t *grid,
                const ms_host *host);

/* As msi_shuffle, then clears the cells that `start` protects. The options must be checked. */
int msi_place(const ms_options *options, int32_t start, msi_random *random, uint8_t mark,
              uint8_t *grid, const ms_host *host);

/* What tells the boards of a group apart. */
typedef struct {
    uint64_t indices[MSI_DRAW_LANES];
    int32_t mines[MSI_DRAW_LANES];
    int32_t starts[MSI_DRAW_LANES];
} msi_group;

/* As msi_place, for a group of boards, into decks as msi_count_decks takes. False if they must be
 * placed one by one, as for msi_shuffle_lanes. */
bool msi_place_group(const ms_options *options, const msi_group *group, msi_draws *draws,
                     uint8_t *decks);

#endif
