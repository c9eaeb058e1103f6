/* Laying the mines. The order of draws is frozen: docs/rules.md describes it. */
#ifndef MS_PLACE_H
#define MS_PLACE_H

#include "../base/options.h"
#include "count.h"
#include "draws.h"

/* Fills `cells` cells with `mark` on `mines` of them, evenly chosen, and 0 on the others. */
int ms_shuffle(int32_t cells, int32_t mines, ms_random *random, uint8_t mark, uint8_t *grid,
               const ms_host *host);

/* As ms_shuffle, then clears the cells that `start` protects. The options must be checked. */
int ms_place(const ms_options *options, int32_t start, ms_random *random, uint8_t mark,
             uint8_t *grid, const ms_host *host);

/* As ms_place, for the boards whose draws were made ahead, into decks as ms_count_decks takes. */
void ms_place_drawn(const ms_options *options, const int32_t starts[MS_DRAW_LANES], ms_draws *draws,
                    uint8_t *decks);

#endif
