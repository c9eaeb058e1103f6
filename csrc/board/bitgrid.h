/* A set of a small board's cells, as bits, for kernels that work on the whole board at once.
 *
 * The board is cut into strips of `height` rows, which lie side by side with a blank column after
 * each. Word k holds row k of every strip, so Expert takes 8 words and Beginner 2:
 *
 *     word -1   (blank)   row 7        The cells beside a word's cells are one shift away, and
 *     word  0    row 0    row 8        those above and below are in the words before and after.
 *       ...                            That holds at the ends too, once msi_bitgrid_wrap has
 *     word  7    row 7    row 15       copied the rows that go on in the next strip into the
 *     word  8    row 8    (blank)      margins.
 */
#ifndef MSI_BITGRID_H
#define MSI_BITGRID_H

#include "../base/bits.h"
#include "../base/grid.h"

enum { MSI_BITGRID_COLS = 62, MSI_BITGRID_WORDS = 64, MSI_BITGRID_MARGIN = 4 };
enum { MSI_BITGRID_CELLS = MSI_BITGRID_WORDS * 64 };

typedef struct {
    int32_t rows, cols;
    int32_t height; /* 0 if the board does not fit */
    int32_t stride; /* from one strip to the next */
} msi_bitgrid;

/* Room for a set. Kernels work on the pointer that msi_words gives. */
typedef struct {
    uint64_t room[MSI_BITGRID_MARGIN + MSI_BITGRID_WORDS + MSI_BITGRID_MARGIN];
} msi_bitset;

MSI_INLINE uint64_t *msi_words(msi_bitset *set) {
    return set->room + MSI_BITGRID_MARGIN;
}

MSI_INLINE msi_bitgrid msi_bitgrid_of(ms_grid grid) {
    if (grid.geometry || grid.cols > MSI_BITGRID_COLS) return (msi_bitgrid){0};
    int32_t stride = grid.cols + 1, height = (grid.rows - 1) / (64 / stride) + 1;
    return (msi_bitgrid){grid.rows, grid.cols, height <= MSI_BITGRID_WORDS ? height : 0, stride};
}

/* Fills `depth` words of each margin. Bits that are off the board may be set there. */
MSI_INLINE void msi_bitgrid_wrap(const msi_bitgrid *grid, uint64_t *set, int depth) {
    for (int i = 0; i < depth; i++) {
        set[-1 - i] = set[grid->height - 1 - i] << grid->stride;
        set[grid->height + i] = set[i] >> grid->stride;
    }
}

MSI_INLINE uint64_t msi_beside(uint64_t bits) {
    return bits << 1 | bits | bits >> 1;
}

/* The cells of word k that are in the set or next to it, and some that are off the board. */
MSI_INLINE uint64_t msi_around(const uint64_t *set, int32_t k) {
    return msi_beside(set[k - 1] | set[k] | set[k + 1]);
}

MSI_INLINE void msi_bitgrid_clear(const msi_bitgrid *grid, uint64_t *set) {
    for (int32_t k = 0; k < grid->height; k += 4) /* into the margin, which spares a call */
        set[k] = set[k + 1] = set[k + 2] = set[k + 3] = 0;
}

MSI_INLINE void msi_bitgrid_add(const msi_bitgrid *grid, uint64_t *set, int32_t row, int32_t col) {
    set[row % grid->height] |= MSI_BIT(row / grid->height * grid->stride + col);
}

/* Runs the next statement for each row, with its word `k` and its first bit there, `shift`. */
#define MSI_EACH_ROW(grid, row, k, shift)                                                          \
    for (int32_t row = 0, shift = 0; row < (grid)->rows; shift += (grid)->stride)                  \
        for (int32_t k = 0, k##_end = MSI_MIN((grid)->height, (grid)->rows - row); k < k##_end;    \
             k++, row++)

MSI_INLINE void msi_bitgrid_fill(const msi_bitgrid *grid, uint64_t *set) {
    msi_bitgrid_clear(grid, set);
    MSI_EACH_ROW (grid, row, k, shift) set[k] |= (MSI_BIT(grid->cols) - 1) << shift;
}

/* Writes a grid's columns as rows. A kernel that cares nothing for direction takes a wide board so.
 */
MSI_INLINE void msi_transpose(ms_grid grid, const uint8_t *cells, uint8_t *turned) {
    for (int32_t row = 0; row < grid.rows; row++)
        for (int32_t col = 0; col < grid.cols; col++) turned[col * grid.rows + row] = *cells++;
}

/* As msi_bitgrid_of, but for the board turned on its side if it is too wide. */
MSI_INLINE msi_bitgrid msi_bitgrid_either_way(ms_grid grid) {
    return msi_bitgrid_of(
        grid.cols > MSI_BITGRID_COLS ? (ms_grid){grid.cols, grid.rows, grid.geometry} : grid);
}

/* One sweep, down (step 1) or up (step -1), which takes each word's news along to the next. Returns
 * whether another could add more. */
MSI_INLINE bool msi_bitgrid_pass(const msi_bitgrid *grid, uint64_t *set, const uint64_t *open,
                                 int step) {
    msi_bitgrid_wrap(grid, set, 1);
    ptrdiff_t k = step > 0 ? 0 : grid->height - 1, end = step > 0 ? grid->height : -1;
    uint64_t news = 0, last = set[k - step];
    for (; k != end; k += step) {
        uint64_t own = set[k];
        set[k] = last = msi_beside(own | last | set[k + step]) & open[k];
        news |= last ^ own;
    }
    return news;
}

/* Adds to `set` the cells of `open` that are joined to it through such cells, by sides or corners.
 * A winding way takes many sweeps, but on a small board they are quick. */
MSI_INLINE void msi_bitgrid_spread(const msi_bitgrid *grid, uint64_t *set, const uint64_t *open) {
    while (msi_bitgrid_pass(grid, set, open, 1) && msi_bitgrid_pass(grid, set, open, -1)) continue;
}

#endif
