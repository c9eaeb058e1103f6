/* Metrics on a bitgrid, by Euler numbers, which count a set's groups without visiting each one.
 *
 * The cells outside a set are its gaps. A pocket is a group of gaps, joined by sides, that reaches
 * no edge of the board (topology calls it a hole). The Euler number is the groups less the pockets,
 * and is also the runs along rows less the places where two runs touch:
 *
 *     # # # . .      5 runs - 4 touches = Euler number 1
 *     # . # . .      Euler number 1 + 1 pocket = 2 groups
 *     # # # . #
 *
 * So only the pockets need a flood fill, and one fill from the edges finds them all. */
#include "bitgrid_io.h"
#include "count.h"
#include "metrics.h"

/* The fill takes most of the time, so it is done in vectors, with a set in each lane. A board takes
 * two lanes: one for its zeros, and one for its islands. */
enum { ZEROS_LANE, ISLANDS_LANE, LANES_PER_BOARD };
enum { BOARDS = 4, LANES = LANES_PER_BOARD * BOARDS };

/* The same word of each lane's set. */
typedef uint64_t lanes[LANES];

/* A set for each lane, with one word of margin at each end. */
typedef struct {
    MSI_VECTOR_ALIGNED lanes room[1 + MSI_BITGRID_WORDS + 1];
} lane_sets;

/* All that is needed to measure BOARDS boards. It takes 14 kB of the call stack, because
 * allocating it would slow a call for one small board. */
typedef struct {
    lane_sets gaps;
    lane_sets reached;                                   /* the gaps that the fill has come to */
    MSI_VECTOR_ALIGNED uint8_t board[MSI_BITGRID_CELLS]; /* a checked copy of the board in hand */
    int32_t groups[LANES];
    int32_t island_cells[BOARDS];
    msi_bitgrid grid;
    msi_bitset all;   /* the board's cells */
    msi_bitset inner; /* those that are on no edge */
} survey;

MSI_INLINE lanes *words_of(lane_sets *sets) {
    return sets->room + 1;
}

/* The first cell of each run, which is an unbroken line of cells along a row.
 *
 *     bits     . # # # . . # . # #
 *     result   . # . . . . # . # .
 */
MSI_INLINE uint64_t run_starts(uint64_t bits) {
    return bits & ~(bits << 1);
}

/* As msi_bitgrid_wrap, for each lane. */
MSI_INLINE void wrap_lanes(msi_bitgrid grid, lanes *set) {
    MSI_VECTOR_LOOP
    for (int i = 0; i < LANES; i++) set[-1][i] = set[grid.height - 1][i] << grid.stride;
    MSI_VECTOR_LOOP
    for (int i = 0; i < LANES; i++) set[grid.height][i] = set[0][i] >> grid.stride;
}

/* Grows `seeds`, which are among `gaps`, along their row: one cell to the left, and by carry
 * propagation all the way to the right. The carry of an addition clears a run from its seed on.
 *
 *     gaps           # # # # # # . # #
 *     seeds          . . # . . . . . .
 *     gaps + seeds   # # . . . . # # #
 *     result         . # # # # # . . .
 */
MSI_INLINE uint64_t fill_along_row(uint64_t seeds, uint64_t gaps) {
    uint64_t to_the_left = seeds >> 1;
    uint64_t to_the_right = ~(gaps + seeds);
    return seeds | ((to_the_left | to_the_right) & gaps);
}

/* As msi_bitgrid_pass, for each lane, but through sides only. True if any lane grew. */
MSI_INLINE bool pass_lanes(msi_bitgrid grid, lanes *MSI_RESTRICT reached, lanes *MSI_RESTRICT gaps,
                           ptrdiff_t direction) {
    wrap_lanes(grid, reached);
    lanes changed = {0};
    ptrdiff_t k = direction == MSI_PASS_DOWN ? 0 : grid.height - 1;
    for (ptrdiff_t words_left = grid.height; words_left != 0; words_left--) {
        MSI_VECTOR_LOOP
        for (int i = 0; i < LANES; i++) {
            uint64_t own = reached[k][i];
            uint64_t nearby = (own >> 1) | own | reached[k - 1][i] | reached[k + 1][i];
            uint64_t grown = fill_along_row(nearby & gaps[k][i], gaps[k][i]);
            reached[k][i] = grown;
            changed[i] |= grown ^ own;
        }
        k += direction;
    }
    uint64_t any = 0;
    for (int i = 0; i < LANES; i++) any |= changed[i];
    return any != 0;
}

/* Flood fills from `reached`, and takes all that the fill covers out of `gaps`. */
MSI_INLINE void remove_reached(msi_bitgrid grid, lanes *MSI_RESTRICT gaps,
                               lanes *MSI_RESTRICT reached) {
    bool grew;
    do {
        pass_lanes(grid, reached, gaps, MSI_PASS_DOWN);
        grew = pass_lanes(grid, reached, gaps, MSI_PASS_UP);
    } while (grew);
    for (ptrdiff_t k = 0; k < grid.height; k++) {
        MSI_VECTOR_LOOP
        for (int i = 0; i < LANES; i++) gaps[k][i] &= ~reached[k][i];
    }
    wrap_lanes(grid, gaps);
}

/* The gaps in `row` that are the middle of an arch, marked A:
 *
 *     row     g A g      g is a gap, x is not, and ? is either
 *     below   g x ?
 *
 * A pocket that forms a ring has an arch, over the first cell that it encloses. */
MSI_INLINE uint64_t find_arches(uint64_t row, uint64_t below) {
    uint64_t gap_on_left = row << 1;
    uint64_t gap_on_right = row >> 1;
    uint64_t gap_below_left = below << 1;
    return gap_on_left & row & gap_on_right & gap_below_left & ~below;
}

/* Sets `seeds` to the first arch of each lane, and counts that arch's pocket in `groups`. False if
 * no lane has an arch. */
MSI_INLINE bool seed_first_arches(msi_bitgrid grid, lanes *MSI_RESTRICT gaps,
                                  lanes *MSI_RESTRICT seeds, int32_t *groups) {
    lanes found = {0};
    for (ptrdiff_t k = 0; k < grid.height; k++) {
        MSI_VECTOR_LOOP
        for (int i = 0; i < LANES; i++) {
            uint64_t arches = find_arches(gaps[k][i], gaps[k + 1][i]);
            uint64_t first_arch = arches & (0 - arches);       /* the lowest bit */
            uint64_t none_yet = 0 - (uint64_t)(found[i] == 0); /* all ones, or 0 */
            seeds[k][i] = first_arch & none_yet;
            found[i] |= arches;
        }
    }
    bool any = false;
    for (int i = 0; i < LANES; i++) {
        bool has_arch = found[i] != 0;
        groups[i] += has_arch;
        any |= has_arch;
    }
    return any;
}

/* Adds its number of pockets to the Euler number of each of the first `used` lanes.
 *
 * The first fill removes the gaps that reach an edge, which leaves the pockets. Those that may be
 * rings are then counted and removed one at a time. The rest enclose nothing, so their number is
 * their own Euler number. */
MSI_INLINE void add_pockets(survey *sets, int used) {
    msi_bitgrid grid = sets->grid;
    lanes *gaps = words_of(&sets->gaps);
    lanes *reached = words_of(&sets->reached);
    bool seeded = true;
    while (seeded) {
        remove_reached(grid, gaps, reached);
        seeded = seed_first_arches(grid, gaps, reached, sets->groups);
    }
    for (int i = 0; i < used; i++) {
        for (ptrdiff_t k = 0; k < grid.height; k++) {
            int runs = msi_bit_count(run_starts(gaps[k][i]));
            int touches = msi_bit_count(run_starts(gaps[k][i] & gaps[k - 1][i]));
            sets->groups[i] += runs - touches;
        }
    }
}

/* A bit for each pair of runs, one in each row, that touch by a side or a corner. They touch if the
 * later one starts within reach of the other: in one of its columns, or the one after its end.
 *
 *     above    # # . . . # # .
 *     row      . . # # # # . .
 *     result   . . # . . # . .
 */
MSI_INLINE uint64_t find_touches(uint64_t above, uint64_t row) {
    uint64_t reach_of_above = above | (above << 1);
    uint64_t reach_of_row = row | (row << 1);
    return (run_starts(above) & reach_of_row) | (run_starts(row) & reach_of_above);
}

/* Gives a lane the Euler number of `set`, its gaps, and those on an edge as the fill's seeds. It
 * also wraps `set`. */
MSI_INLINE void begin_lane(survey *sets, int lane, uint64_t *set) {
    const msi_bitgrid grid = sets->grid;
    const uint64_t *all = msi_bitset_words(&sets->all);
    const uint64_t *inner = msi_bitset_words(&sets->inner);
    int32_t euler_number = 0;
    msi_bitgrid_wrap(&grid, set, 1);
    for (ptrdiff_t k = 0; k < grid.height; k++) {
        uint64_t touches = find_touches(set[k - 1] & all[k], set[k]);
        euler_number += msi_bit_count(run_starts(set[k])) - msi_bit_count(touches);
        uint64_t gaps = all[k] & ~set[k];
        words_of(&sets->gaps)[k][lane] = gaps;
        words_of(&sets->reached)[k][lane] = gaps & ~inner[k];
    }
    sets->groups[lane] = euler_number;
}

/* Reads the board in hand into its two lanes, as board number `index` of those that wait. */
MSI_INLINE void begin_board(msi_tier tier, survey *sets, int index) {
    const msi_bitgrid grid = sets->grid;
    const uint64_t *all = msi_bitset_words(&sets->all);
    msi_bitset rooms[2];
    uint64_t *zeros = msi_bitset_words(&rooms[0]);
    uint64_t *mines = msi_bitset_words(&rooms[1]);
    msi_bitgrid_read(tier, &grid, zeros, sets->board, 0);
    msi_bitgrid_read(tier, &grid, mines, sets->board, MS_MINE);
    begin_lane(sets, LANES_PER_BOARD * index + ZEROS_LANE, zeros);

    uint64_t *islands = mines; /* each word replaces the one that it is made from */
    int32_t island_cells = 0;
    for (int32_t k = 0; k < grid.height; k++) {
        islands[k] = all[k] & ~mines[k] & ~msi_dilate(zeros, k);
        island_cells += msi_bit_count(islands[k]);
    }
    begin_lane(sets, LANES_PER_BOARD * index + ISLANDS_LANE, islands);
    sets->island_cells[index] = island_cells;
}

/* Writes the metrics of the `count` boards that wait in the lanes. */
MSI_INLINE void finish_boards(survey *sets, int count, ms_metrics *metrics) {
    add_pockets(sets, LANES_PER_BOARD * count);
    for (int index = 0; index < count; index++) {
        const int32_t *groups = sets->groups + LANES_PER_BOARD * index;
        metrics[index].bbbv = groups[ZEROS_LANE] + sets->island_cells[index];
        metrics[index].openings = groups[ZEROS_LANE];
        metrics[index].islands = groups[ISLANDS_LANE];
    }
}

/* Clears only the words that this size uses: clearing all would slow a call for one board. */
MSI_INLINE void prepare_survey(survey *sets, msi_bitgrid grid) {
    sets->grid = grid;
    sets->all = (msi_bitset){{0}};
    uint64_t *all = msi_bitset_words(&sets->all);
    uint64_t *inner = msi_bitset_words(&sets->inner);
    msi_bitgrid_fill(&grid, all);
    msi_bitgrid_wrap(&grid, all, 1);
    for (int32_t k = 0; k < grid.height; k++) /* erosion: the cells that have all four sides */
        inner[k] = all[k - 1] & (all[k] << 1) & all[k] & (all[k] >> 1) & all[k + 1];
    memset(words_of(&sets->gaps), 0, (size_t)grid.height * sizeof(lanes));
    memset(words_of(&sets->reached), 0, (size_t)grid.height * sizeof(lanes));
    memset(sets->groups, 0, sizeof sets->groups);
}

MSI_INLINE void prefetch_board(const uint8_t *board, size_t cells) {
    for (size_t at = 0; at < cells; at += MSI_CACHE_LINE) MSI_PREFETCH(board + at);
}

MSI_INLINE int measure_each_on(msi_tier tier, const msi_measure_job *job, msi_walk *walk,
                               survey *MSI_RESTRICT sets) {
    ms_grid grid = job->stack.grid;
    size_t cells = msi_area(grid);
    prepare_survey(sets, msi_bitgrid_either_way(grid));
    bool on_its_side = sets->grid.cols != grid.cols;
    int waiting = 0;
    while (msi_next_grid(walk)) {
        const uint8_t *board = job->boards + walk->at * cells;
        bool is_last = walk->next == walk->end;
        if (!is_last) prefetch_board(board + cells, cells);
        if (msi_copy_checked(grid, board, sets->board)) return MS_ERROR_BOARD;
        if (on_its_side) msi_transpose(grid, board, sets->board);
        begin_board(tier, sets, waiting);
        waiting++;
        if (waiting == BOARDS || is_last) {
            size_t first_waiting = walk->next - (size_t)waiting;
            finish_boards(sets, waiting, job->metrics + first_waiting);
            waiting = 0;
        }
    }
    return walk->error;
}

MSI_KERNEL(int, measure_each, (const msi_measure_job *job, msi_walk *walk, survey *sets),
           (job, walk, sets))

void msi_measure_small(const void *job, msi_walk *walk) {
    survey sets;
    walk->error = measure_each(job, walk, &sets);
}
