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

enum {
    MSI_BITGRID_COLS = 62,  /* the widest board: with its blank column, a strip is under 64 bits */
    MSI_BITGRID_WORDS = 64, /* the greatest height */
    MSI_BITGRID_MARGIN = 4, /* spare words before the first and after the last */
    MSI_BITGRID_CELLS = MSI_BITGRID_WORDS * 64
};

typedef struct {
    int32_t rows, cols;
    int32_t height; /* the words in use; 0 if the board does not fit */
    int32_t stride; /* the bits from one strip to the next */
} msi_bitgrid;

/* Room for a set. Kernels work on the pointer that msi_bitset_words gives. */
typedef struct {
    uint64_t room[MSI_BITGRID_MARGIN + MSI_BITGRID_WORDS + MSI_BITGRID_MARGIN];
} msi_bitset;

MSI_INLINE uint64_t *msi_bitset_words(msi_bitset *set) {
    return set->room + MSI_BITGRID_MARGIN;
}

MSI_INLINE msi_bitgrid msi_bitgrid_of(ms_grid grid) {
    if (grid.geometry || grid.cols > MSI_BITGRID_COLS) return (msi_bitgrid){0};
    int32_t stride = grid.cols + 1;
    int32_t strips = 64 / stride;
    int32_t height = (grid.rows - 1) / strips + 1; /* rounded up */
    if (height > MSI_BITGRID_WORDS) height = 0;
    return (msi_bitgrid){grid.rows, grid.cols, height, stride};
}

/* Fills `depth` words of each margin. Bits that are off the board may be set there. */
MSI_INLINE void msi_bitgrid_wrap(const msi_bitgrid *grid, uint64_t *set, int depth) {
    for (int i = 0; i < depth; i++) {
        set[-1 - i] = set[grid->height - 1 - i] << grid->stride;
        set[grid->height + i] = set[i] >> grid->stride;
    }
}

/* Dilation along a row: each cell, and those to its left and right.
 *
 *     bits     . . # . . . # # .
 *     result   . # # # . # # # #
 */
MSI_INLINE uint64_t msi_dilate_row(uint64_t bits) {
    return (bits << 1) | bits | (bits >> 1);
}

/* The cells of word k that are in the set or next to it, and some that are off the board. */
MSI_INLINE uint64_t msi_dilate(const uint64_t *set, int32_t k) {
    return msi_dilate_row(set[k - 1] | set[k] | set[k + 1]);
}

/* Clears four words at a time, so that the compiler does not call memset for so few. The last of
 * them may lie in the margin. */
MSI_INLINE void msi_bitgrid_clear(const msi_bitgrid *grid, uint64_t *set) {
    int32_t k = 0;
    do {
        set[k] = set[k + 1] = set[k + 2] = set[k + 3] = 0;
        k += 4;
    } while (k < grid->height);
}

MSI_INLINE void msi_bitgrid_add(const msi_bitgrid *grid, uint64_t *set, int32_t row, int32_t col) {
    int32_t strip = row / grid->height;
    set[row % grid->height] |= MSI_BIT(strip * grid->stride + col);
}

/* Runs the next statement for each row, with its word `k` and its first bit there, `shift`.
 * The outer loop is over strips and the inner over words, so `break` ends only one strip. */
#define MSI_EACH_ROW(grid, row, k, shift)                                                          \
    for (int32_t row = 0, shift = 0; row < (grid)->rows; shift += (grid)->stride)                  \
        for (int32_t k = 0, k##_end = MSI_MIN((grid)->height, (grid)->rows - row); k < k##_end;    \
             k++, row++)

/* Makes the set of all the board's cells. */
MSI_INLINE void msi_bitgrid_fill(const msi_bitgrid *grid, uint64_t *set) {
    msi_bitgrid_clear(grid, set);
    MSI_EACH_ROW (grid, row, k, shift) set[k] |= (MSI_BIT(grid->cols) - 1) << shift;
}

/* Writes a grid's columns as rows, so that a board that is too wide may fit on its side. */
MSI_INLINE void msi_transpose(ms_grid grid, const uint8_t *cells, uint8_t *turned) {
    for (int32_t row = 0; row < grid.rows; row++)
        for (int32_t col = 0; col < grid.cols; col++) turned[col * grid.rows + row] = *cells++;
}

/* As msi_bitgrid_of, but for the board turned on its side if it is too wide. */
MSI_INLINE msi_bitgrid msi_bitgrid_either_way(ms_grid grid) {
    if (grid.cols <= MSI_BITGRID_COLS) return msi_bitgrid_of(grid);
    return msi_bitgrid_of((ms_grid){grid.cols, grid.rows, grid.geometry});
}

/* The direction of a pass through the words, as the offset from each word to the next. */
enum { MSI_PASS_DOWN = 1, MSI_PASS_UP = -1 };

/* Grows the set by its neighbours in `allowed`, word by word. Each word sees what the word before
 * it has just gained, so one pass can carry the set through a whole strip. True if it grew. */
MSI_INLINE bool msi_bitgrid_pass(const msi_bitgrid *grid, uint64_t *set, const uint64_t *allowed,
                                 int direction) {
    msi_bitgrid_wrap(grid, set, 1);
    ptrdiff_t first = direction == MSI_PASS_DOWN ? 0 : grid->height - 1;
    ptrdiff_t end = direction == MSI_PASS_DOWN ? grid->height : -1;
    uint64_t changed = 0;
    uint64_t previous = set[first - direction];
    for (ptrdiff_t k = first; k != end; k += direction) {
        uint64_t own = set[k];
        uint64_t grown = msi_dilate_row(own | previous | set[k + direction]) & allowed[k];
        set[k] = grown;
        changed |= grown ^ own;
        previous = grown;
    }
    return changed != 0;
}

/* Flood fill by repeated dilation: adds to `set` the cells of `allowed` that are joined to it
 * through such cells, by sides or corners. A winding way takes many passes, but each is quick.
 *
 *     allowed      set before   set after
 *     # # . . #    # . . . .    # # . . .
 *     . . # . #    . . . . .    . . # . .
 *     # . # . .    . . . . .    . . # . .
 */
MSI_INLINE void msi_bitgrid_spread(const msi_bitgrid *grid, uint64_t *set,
                                   const uint64_t *allowed) {
    for (;;) {
        if (!msi_bitgrid_pass(grid, set, allowed, MSI_PASS_DOWN)) return;
        if (!msi_bitgrid_pass(grid, set, allowed, MSI_PASS_UP)) return;
    }
}

#endif
