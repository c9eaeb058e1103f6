/* Metrics on a bitgrid. A set's groups are its Euler number, which is a sum over each cell's
 * surroundings, plus its holes, which are few. */
#include "bitgrid_io.h"
#include "count.h"
#include "metrics.h"

/* The cells that are not in a set, and those of them that are known to lead to an edge. */
typedef struct {
    uint64_t *gaps, *outside;
} background;

/* Returns the Euler number of `set`, which it wraps. `inner` is the cells that are on no edge. */
MS_INLINE int32_t begin_groups(const ms_bitgrid *grid, uint64_t *set, const uint64_t *all,
                               const uint64_t *inner, background rest) {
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
        rest.gaps[k] = all[k] & ~own & ~lone;
        rest.outside[k] = rest.gaps[k] & ~inner[k];
    }
    return groups;
}

/* Both in turn, so that the processor can overlap their sweeps. */
MS_INLINE void find_outsides(const ms_bitgrid *grid, background one, background other) {
    for (bool more = true; more;) {
        ms_bitgrid_sweep(grid, one.outside, one.gaps, false, 1);
        ms_bitgrid_sweep(grid, other.outside, other.gaps, false, 1);
        more = ms_bitgrid_sweep(grid, one.outside, one.gaps, false, -1);
        more |= ms_bitgrid_sweep(grid, other.outside, other.gaps, false, -1);
    }
}

/* Counts the groups of gaps, joined by sides, that are not outside. */
MS_INLINE int32_t count_holes(const ms_bitgrid *grid, background rest) {
    uint64_t *left = rest.gaps, *hole = rest.outside, any = 0;
    for (int32_t k = 0; k < grid->height; k++) any |= left[k] &= ~rest.outside[k];
    int32_t holes = 0;
    for (int32_t k = 0; any && k < grid->height; k++) {
        for (; left[k]; holes++) {
            ms_bitgrid_clear(grid, hole);
            hole[k] = left[k] & (0 - left[k]);
            ms_bitgrid_spread(grid, hole, left, false);
            for (int32_t j = 0; j < grid->height; j++) left[j] &= ~hole[j];
        }
    }
    return holes;
}

typedef struct {
    ms_bitgrid bits;
    ms_bitset all, inner;
} small_survey;

/* A cell that is neither a zero nor a mine is on an island, unless it is beside a zero. */
MS_INLINE ms_metrics measure(ms_tier tier, small_survey *survey, const uint8_t *board) {
    const ms_bitgrid local = survey->bits, *grid = &local;
    ms_bitset rooms[6];
    background around_zeros = {ms_words(&rooms[2]), ms_words(&rooms[3])};
    background around_islands = {ms_words(&rooms[4]), ms_words(&rooms[5])};
    const uint64_t *all = ms_words(&survey->all), *inner = ms_words(&survey->inner);
    uint64_t *zeros = ms_words(&rooms[0]), *islands = ms_words(&rooms[1]);
    ms_bitgrid_read(tier, grid, zeros, board, 0);
    ms_bitgrid_read(tier, grid, islands, board, MS_MINE);
    int32_t openings = begin_groups(grid, zeros, all, inner, around_zeros), island_cells = 0;
    for (int32_t k = 0; k < grid->height; k++) {
        islands[k] = all[k] & ~islands[k] & ~ms_around(zeros, k);
        island_cells += ms_bit_count(islands[k]);
    }
    int32_t groups = begin_groups(grid, islands, all, inner, around_islands);
    find_outsides(grid, around_zeros, around_islands);
    openings += count_holes(grid, around_zeros);
    return (ms_metrics){openings + island_cells, openings,
                        groups + count_holes(grid, around_islands)};
}

MS_INLINE int measure_each_on(ms_tier tier, const ms_measure_job *job, ms_walk *walk) {
    ms_grid grid = job->stack.grid;
    small_survey survey = {.bits = ms_bitgrid_either_way(grid)};
    const ms_bitgrid *bits = &survey.bits;
    uint64_t *all = ms_words(&survey.all), *inner = ms_words(&survey.inner);
    ms_bitgrid_fill(bits, all);
    ms_bitgrid_wrap(bits, all, 1);
    for (int32_t k = 0; k < bits->height; k++)
        inner[k] = all[k - 1] & all[k] << 1 & all[k] & all[k] >> 1 & all[k + 1];
    MS_VECTOR_ALIGNED uint8_t copy[MS_BITGRID_CELLS];
    for (size_t cells = ms_area(grid); ms_walk_on(walk);) {
        const uint8_t *board = job->boards + walk->at * cells;
        for (size_t at = 0; walk->next < walk->end && at < cells; at += MS_CACHE_LINE)
            MS_PREFETCH(board + cells + at);
        if (ms_copy_checked(grid, board, copy)) return MS_ERROR_BOARD;
        if (bits->cols != grid.cols) ms_transpose(grid, board, copy);
        job->metrics[walk->at] = measure(tier, &survey, copy);
    }
    return walk->error;
}

MS_KERNEL(int, measure_each, (const ms_measure_job *job, ms_walk *walk), (job, walk))

void ms_measure_small(const void *job, ms_walk *walk) {
    walk->error = measure_each(job, walk);
}
