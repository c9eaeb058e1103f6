/* Metrics on a bitgrid. A set's groups are its Euler number, which is a sum over each cell's
 * surroundings, plus its holes: the gaps that do not lead to an edge. */
#include "bitgrid_io.h"
#include "count.h"
#include "metrics.h"

/* Following the gaps is most of the work, so it is done in vectors, for several sets at once: the
 * zeros and the islands of each of a few boards. */
enum { BOARDS = 4, LANES = 2 * BOARDS };
typedef uint64_t lanes[LANES];

typedef struct {
    MSI_VECTOR_ALIGNED lanes room[1 + MSI_BITGRID_WORDS + 1];
} set_of_each;

typedef struct {
    set_of_each gaps, reached;
    int32_t groups[LANES];
    msi_bitgrid bits;
    msi_bitset all, inner; /* the cells that are on no edge */
} survey;

MSI_INLINE void wrap_lanes(msi_bitgrid grid, lanes *set) {
    MSI_VECTOR_LOOP
    for (int i = 0; i < LANES; i++) set[-1][i] = set[grid.height - 1][i] << grid.stride;
    MSI_VECTOR_LOOP
    for (int i = 0; i < LANES; i++) set[grid.height][i] = set[0][i] >> grid.stride;
}

/* As msi_bitgrid_pass, but by sides alone. An addition's carry fills a run to the right. */
MSI_INLINE bool sweep_lanes(msi_bitgrid grid, lanes *MSI_RESTRICT set, lanes *MSI_RESTRICT gaps,
                            ptrdiff_t step) {
    wrap_lanes(grid, set);
    lanes news = {0};
    for (ptrdiff_t k = step > 0 ? 0 : grid.height - 1, left = grid.height; left--; k += step) {
        MSI_VECTOR_LOOP
        for (int i = 0; i < LANES; i++) {
            uint64_t own = set[k][i], open = gaps[k][i];
            uint64_t bits = (own >> 1 | own | set[k - 1][i] | set[k + 1][i]) & open;
            set[k][i] = bits |= (bits >> 1 | ~(open + bits)) & open;
            news[i] |= bits ^ own;
        }
    }
    uint64_t any = 0;
    for (int i = 0; i < LANES; i++) any |= news[i];
    return any;
}

/* Takes out the gaps that are joined to those in `reached`. */
MSI_INLINE void drain(msi_bitgrid grid, lanes *MSI_RESTRICT gaps, lanes *MSI_RESTRICT reached) {
    do sweep_lanes(grid, reached, gaps, 1);
    while (sweep_lanes(grid, reached, gaps, -1));
    for (ptrdiff_t k = 0; k < grid.height; k++) {
        MSI_VECTOR_LOOP
        for (int i = 0; i < LANES; i++) gaps[k][i] &= ~reached[k][i];
    }
    wrap_lanes(grid, gaps);
}

/* Writes one cell in each lane that could be the top of a ring of gaps; false if there is none. */
MSI_INLINE bool find_rings(msi_bitgrid grid, lanes *MSI_RESTRICT gaps, lanes *MSI_RESTRICT tops,
                           int32_t *holes) {
    lanes found = {0};
    for (ptrdiff_t k = 0; k < grid.height; k++) {
        MSI_VECTOR_LOOP
        for (int i = 0; i < LANES; i++) {
            uint64_t own = gaps[k][i], below = gaps[k + 1][i];
            uint64_t arches = own << 1 & own & own >> 1 & below << 1 & ~below;
            tops[k][i] = arches & (0 - arches) & (0 - (uint64_t)(found[i] == 0));
            found[i] |= arches;
        }
    }
    bool any = false;
    for (int i = 0; i < LANES; i++) holes[i] += found[i] != 0, any |= found[i] != 0;
    return any;
}

MSI_INLINE uint64_t run_starts(uint64_t bits) {
    return bits & ~(bits << 1);
}

/* Without rings, the number of holes is in turn their own Euler number. */
MSI_INLINE void add_holes(survey *sets, int used) {
    msi_bitgrid grid = sets->bits;
    lanes *gaps = sets->gaps.room + 1, *reached = sets->reached.room + 1;
    do drain(grid, gaps, reached);
    while (find_rings(grid, gaps, reached, sets->groups));
    for (int i = 0; i < used; i++)
        for (ptrdiff_t k = 0; k < grid.height; k++)
            sets->groups[i] += msi_bit_count(run_starts(gaps[k][i])) -
                               msi_bit_count(run_starts(gaps[k][i] & gaps[k - 1][i]));
}

/* Starts a lane with the Euler number of `set`, which it wraps. */
MSI_INLINE void begin_lane(survey *sets, int lane, uint64_t *set) {
    const msi_bitgrid grid = sets->bits;
    const uint64_t *all = msi_words(&sets->all), *inner = msi_words(&sets->inner);
    int32_t groups = 0;
    msi_bitgrid_wrap(&grid, set, 1);
    for (ptrdiff_t k = 0; k < grid.height; k++) {
        /* Each run along a row is a group, and each touch with a run above joins two or makes a
         * hole. Runs touch if the later one starts within reach of the other. */
        uint64_t own = set[k], above = set[k - 1] & all[k], gaps = all[k] & ~own;
        uint64_t touches =
            (run_starts(above) & (own | own << 1)) | (run_starts(own) & (above | above << 1));
        groups += msi_bit_count(run_starts(own)) - msi_bit_count(touches);
        sets->gaps.room[1 + k][lane] = gaps;
        sets->reached.room[1 + k][lane] = gaps & ~inner[k];
    }
    sets->groups[lane] = groups;
}

/* Returns the cells on islands: those that are no zero, no mine, and beside no zero. */
MSI_INLINE int32_t begin_board(msi_tier tier, survey *sets, int lane, const uint8_t *board) {
    const msi_bitgrid grid = sets->bits;
    msi_bitset rooms[2];
    uint64_t *zeros = msi_words(&rooms[0]), *islands = msi_words(&rooms[1]);
    msi_bitgrid_read(tier, &grid, zeros, board, 0);
    msi_bitgrid_read(tier, &grid, islands, board, MS_MINE);
    begin_lane(sets, lane, zeros);
    int32_t cells = 0;
    for (int32_t k = 0; k < grid.height; k++) {
        islands[k] = msi_words(&sets->all)[k] & ~islands[k] & ~msi_around(zeros, k);
        cells += msi_bit_count(islands[k]);
    }
    begin_lane(sets, lane + 1, islands);
    return cells;
}

MSI_INLINE int measure_each_on(msi_tier tier, const msi_measure_job *job, msi_walk *walk) {
    ms_grid grid = job->stack.grid;
    survey sets; /* too large to clear for one board */
    sets.all = (msi_bitset){{0}};
    msi_bitgrid bits = sets.bits = msi_bitgrid_either_way(grid);
    uint64_t *all = msi_words(&sets.all), *inner = msi_words(&sets.inner);
    msi_bitgrid_fill(&bits, all);
    msi_bitgrid_wrap(&bits, all, 1);
    for (int32_t k = 0; k < bits.height; k++)
        inner[k] = all[k - 1] & all[k] << 1 & all[k] & all[k] >> 1 & all[k + 1];
    memset(sets.gaps.room + 1, 0, (size_t)bits.height * sizeof(lanes));
    memset(sets.reached.room + 1, 0, (size_t)bits.height * sizeof(lanes));
    memset(sets.groups, 0, sizeof sets.groups);

    MSI_VECTOR_ALIGNED uint8_t copy[MSI_BITGRID_CELLS];
    int32_t island_cells[BOARDS], waiting = 0;
    for (size_t cells = msi_area(grid); msi_next_grid(walk);) {
        const uint8_t *board = job->boards + walk->at * cells;
        for (size_t at = 0; walk->next < walk->end && at < cells; at += MSI_CACHE_LINE)
            MSI_PREFETCH(board + cells + at);
        if (msi_copy_checked(grid, board, copy)) return MS_ERROR_BOARD;
        if (bits.cols != grid.cols) msi_transpose(grid, board, copy);
        island_cells[waiting] = begin_board(tier, &sets, 2 * waiting, copy);
        if (++waiting < BOARDS && walk->next < walk->end) continue;
        add_holes(&sets, 2 * waiting);
        for (size_t at = walk->at; waiting > 0; at--) {
            const int32_t *groups = sets.groups + 2 * --waiting;
            job->metrics[at] =
                (ms_metrics){groups[0] + island_cells[waiting], groups[0], groups[1]};
        }
    }
    return walk->error;
}

MSI_KERNEL(int, measure_each, (const msi_measure_job *job, msi_walk *walk), (job, walk))

void msi_measure_small(const void *job, msi_walk *walk) {
    walk->error = measure_each(job, walk);
}
