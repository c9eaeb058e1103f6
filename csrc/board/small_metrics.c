/* Metrics on a bitgrid. A set's groups are its Euler number, which is a sum over each cell's
 * surroundings, plus its holes, which are few. */
#include "bitgrid_io.h"
#include "metrics.h"

/* Counts the groups of `rest`, joined by sides, and empties it. */
MS_INLINE int32_t count_holes(const ms_bitgrid *grid, uint64_t *rest) {
    ms_bitset room;
    uint64_t *hole = ms_words(&room);
    int32_t holes = 0;
    for (int32_t k = 0; k < grid->height; k++) {
        for (; rest[k]; holes++) {
            ms_bitgrid_clear(grid, hole);
            hole[k] = rest[k] & (0 - rest[k]);
            ms_bitgrid_spread(grid, hole, rest, false);
            for (int32_t j = 0; j < grid->height; j++) rest[j] &= ~hole[j];
        }
    }
    return holes;
}

/* The groups of `set`, joined by sides or corners. `inner` is the cells that are on no edge. */
MS_INLINE int32_t count_groups(const ms_bitgrid *grid, uint64_t *set, const uint64_t *all,
                               const uint64_t *inner) {
    ms_bitset rooms[2];
    uint64_t *gaps = ms_words(&rooms[0]), *outside = ms_words(&rooms[1]), enclosed = 0;
    int32_t groups = 0;
    ms_bitgrid_wrap(grid, set, 1);
    for (int32_t k = 0; k < grid->height; k++) {
        /* Each run along a row is a group, and each touch with a run above joins two or makes a
         * hole. Runs touch if the later one starts within reach of the other. */
        uint64_t own = set[k], above = set[k - 1] & all[k];
        uint64_t starts = own & ~(own << 1), starts_above = above & ~(above << 1);
        uint64_t touches = (starts_above & (own | own << 1)) | (starts & (above | above << 1));
        /* A hole of one cell is counted here, and then taken for part of the set. */
        uint64_t lone = inner[k] & ~own & own << 1 & own >> 1 & above & set[k + 1];
        groups += ms_bit_count(starts) - ms_bit_count(touches) + ms_bit_count(lone);
        gaps[k] = all[k] & ~own & ~lone;
        outside[k] = gaps[k] & ~inner[k];
    }
    ms_bitgrid_spread(grid, outside, gaps, false);
    for (int32_t k = 0; k < grid->height; k++) enclosed |= gaps[k] &= ~outside[k];
    return groups + (enclosed ? count_holes(grid, gaps) : 0);
}

MS_INLINE int measure_on(ms_tier tier, const ms_bitgrid *given, const uint8_t *board,
                         ms_metrics *metrics) {
    const ms_bitgrid local = *given, *grid = &local;
    ms_bitset rooms[4];
    uint64_t *all = ms_words(&rooms[0]), *inner = ms_words(&rooms[1]), *zeros = ms_words(&rooms[2]),
             *islands = ms_words(&rooms[3]);
    ms_bitgrid_fill(grid, all);
    ms_bitgrid_read(tier, grid, zeros, board, 0);
    ms_bitgrid_read(tier, grid, islands, board, MS_MINE);
    ms_bitgrid_wrap(grid, all, 1);
    ms_bitgrid_wrap(grid, zeros, 1);
    int32_t island_cells = 0;
    for (int32_t k = 0; k < grid->height; k++) {
        inner[k] = all[k - 1] & all[k] << 1 & all[k] & all[k] >> 1 & all[k + 1];
        islands[k] = all[k] & ~islands[k] & ~ms_around(zeros, k);
        island_cells += ms_bit_count(islands[k]);
    }
    int32_t openings = count_groups(grid, zeros, all, inner);
    *metrics =
        (ms_metrics){openings + island_cells, openings, count_groups(grid, islands, all, inner)};
    return MS_OK;
}

MS_KERNEL(int, measure, (const ms_bitgrid *grid, const uint8_t *board, ms_metrics *metrics),
          (grid, board, metrics))

ms_metrics ms_measure_small(const ms_bitgrid *grid, const uint8_t *board) {
    ms_metrics metrics;
    measure(grid, board, &metrics);
    return metrics;
}
