/* The shuffle's draws for several small boards at once, one board to a vector lane. */
#ifndef MS_DRAWS_H
#define MS_DRAWS_H

#include "../base/options.h"
#include "../base/random.h"

enum { MS_DRAW_LANES = 8, MS_MOST_PICKS_AHEAD = 512 };

typedef struct {
    uint16_t drawn[MS_MOST_PICKS_AHEAD * MS_DRAW_LANES]; /* by pick, then by lane */
    ms_random streams[MS_DRAW_LANES];                    /* as the draws left them */
} ms_draws;

/* The shuffle picks the mines, or the safe cells if they are fewer. */
MS_INLINE int32_t ms_picks(int32_t cells, int32_t mines) {
    return MS_MIN(mines, cells - mines);
}

/* Draws for the boards of these indices. False if they must be drawn one by one: without
 * AVX2, for too many picks, or in the rare case that a draw might have to be repeated. */
bool ms_draw_ahead(const ms_options *options, const uint64_t indices[MS_DRAW_LANES],
                   ms_draws *draws);

#endif
