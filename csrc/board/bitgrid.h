/* A set of a small board's cells, as bits, for kernels that work on the whole board at once.
 *
 * The board is cut into strips of `height` rows, which lie side by side with a blank column after
 * each. Word k holds row k of every strip, so Expert takes 8 words and Beginner 2:
 *
 *     word -1   (blank)   row 7        The cells beside a word's cells are one shift away, and
 *     word  0    row 0    row 8        those above and below are in the words before and after.
 *       ...                            That holds at the ends too, once ms_bitgrid_wrap has
 *     word  7    row 7    row 15       copied the rows that go on in the next strip into the
 *     word  8    row 8    (blank)      margins.
 */
#ifndef MS_BITGRID_H
#define MS_BITGRID_H

#include "../base/bits.h"
#include "../base/grid.h"

enum { MS_BITGRID_COLS = 62, MS_BITGRID_WORDS = 64, MS_BITGRID_MARGIN = 4 };
enum { MS_BITGRID_CELLS = MS_BITGRID_WORDS * 64 };

typedef struct {
    int32_t rows, cols;
    int32_t height; /* 0 if the board does not fit */
    int32_t stride; /* from one strip to the next */
} ms_bitgrid;

/* Room for a set. Kernels work on the pointer that ms_words gives. */
typedef struct {
    uint64_t room[MS_BITGRID_MARGIN + MS_BITGRID_WORDS + MS_BITGRID_MARGIN];
} ms_bitset;

MS_INLINE uint64_t *ms_words(ms_bitset *set) {
    return set->room + MS_BITGRID_MARGIN;
}

MS_INLINE ms_bitgrid ms_bitgrid_of(ms_grid grid) {
    if (grid.geometry || grid.cols > MS_BITGRID_COLS) return (ms_bitgrid){0};
    int32_t stride = grid.cols + 1, height = (grid.rows - 1) / (64 / stride) + 1;
    return (ms_bitgrid){grid.rows, grid.cols, height <= MS_BITGRID_WORDS ? height : 0, stride};
}

/* Fills `depth` words of each margin. Bits that are off the board may be set there. */
MS_INLINE void ms_bitgrid_wrap(const ms_bitgrid *grid, uint64_t *set, int depth) {
    for (int i = 0; i < depth; i++) {
        set[-1 - i] = set[grid->height - 1 - i] << grid->stride;
        set[grid->height + i] = set[i] >> grid->stride;
    }
}

MS_INLINE uint64_t ms_beside(uint64_t bits) {
    return bits << 1 | bits | bits >> 1;
}

/* The cells of word k that are in the set or next to it, and some that are off the board. */
MS_INLINE uint64_t ms_around(const uint64_t *set, int32_t k) {
    return ms_beside(set[k - 1] | set[k] | set[k + 1]);
}

MS_INLINE void ms_bitgrid_clear(const ms_bitgrid *grid, uint64_t *set) {
    for (int32_t k = 0; k < grid->height; k += 4) /* into the margin, which spares a call */
        set[k] = set[k + 1] = set[k + 2] = set[k + 3] = 0;
}

MS_INLINE void ms_bitgrid_add(const ms_bitgrid *grid, uint64_t *set, int32_t row, int32_t col) {
    set[row % grid->height] |= MS_BIT(row / grid->height * grid->stride + col);
}

/* Runs the next statement for each row, with its word `k` and its first bit there, `shift`. */
#define MS_EACH_ROW(grid, row, k, shift)                                                           \
    for (int32_t row = 0, shift = 0; row < (grid)->rows; shift += (grid)->stride)                  \
        for (int32_t k = 0, k##_end = MS_MIN((grid)->height, (grid)->rows - row); k < k##_end;     \
             k++, row++)

MS_INLINE void ms_bitgrid_fill(const ms_bitgrid *grid, uint64_t *set) {
    ms_bitgrid_clear(grid, set);
    MS_EACH_ROW (grid, row, k, shift) set[k] |= (MS_BIT(grid->cols) - 1) << shift;
}

/* Writes a grid's columns as rows. A kernel that cares nothing for direction takes a wide board so.
 */
MS_INLINE void ms_transpose(ms_grid grid, const uint8_t *cells, uint8_t *turned) {
    for (int32_t row = 0; row < grid.rows; row++)
        for (int32_t col = 0; col < grid.cols; col++) turned[col * grid.rows + row] = *cells++;
}

/* As ms_bitgrid_of, but for the board turned on its side if it is too wide. */
MS_INLINE ms_bitgrid ms_bitgrid_either_way(ms_grid grid) {
    return ms_bitgrid_of(
        grid.cols > MS_BITGRID_COLS ? (ms_grid){grid.cols, grid.rows, grid.geometry} : grid);
}

/* One sweep, down (step 1) or up (step -1), which takes each word's news along to the next. Returns
 * whether another could add more. */
MS_INLINE bool ms_bitgrid_sweep(const ms_bitgrid *grid, uint64_t *set, const uint64_t *open,
                                int step) {
    ms_bitgrid_wrap(grid, set, 1);
    ptrdiff_t k = step > 0 ? 0 : grid->height - 1, end = step > 0 ? grid->height : -1;
    uint64_t news = 0, last = set[k - step];
    for (; k != end; k += step) {
        uint64_t own = set[k];
        set[k] = last = ms_beside(own | last | set[k + step]) & open[k];
        news |= last ^ own;
    }
    return news;
}

/* Adds to `set` the cells of `open` that are joined to it through such cells, by sides or corners.
 * A winding way takes many sweeps, but on a small board they are quick. */
MS_INLINE void ms_bitgrid_spread(const ms_bitgrid *grid, uint64_t *set, const uint64_t *open) {
    while (ms_bitgrid_sweep(grid, set, open, 1) && ms_bitgrid_sweep(grid, set, open, -1)) continue;
}

#endif
