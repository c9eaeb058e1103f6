/* Reading a grid of codes into sets of bits, at a kernel's tier. */
#ifndef MSI_BITGRID_IO_H
#define MSI_BITGRID_IO_H

#include "../base/vectors.h"
#include "bitgrid.h"

/* Makes the set of the cells at which `cells` has `code` and `others` has `other_code`.
 *
 * Each row is compared in one read of 32 or 64 cells, and the bits past its end are masked off. A
 * read that would pass the end of the grid starts earlier, and the bits before the row are shifted
 * out. On Beginner, with 81 cells, row 8 is cells 72 to 80: the read is of 49 to 80, less 23 bits.
 */
MSI_INLINE void msi_bitgrid_read_both(msi_tier tier, const msi_bitgrid *grid, uint64_t *set,
                                      const uint8_t *cells, uint8_t code, const uint8_t *others,
                                      uint8_t other_code) {
    int32_t cols = grid->cols;
    int32_t count = grid->rows * cols;
    int32_t read_width = cols <= MSI_VECTOR ? MSI_VECTOR : 64;
    int32_t last_read = count - read_width;
    uint64_t row_mask = MSI_BIT(cols) - 1;
    msi_bitgrid_clear(grid, set);
    if (last_read < 0) { /* the whole grid is shorter than one read */
        uint64_t bits = msi_match(cells, count, code) & msi_match(others, count, other_code);
        MSI_EACH_ROW (grid, row, k, shift) set[k] |= ((bits >> (row * cols)) & row_mask) << shift;
    } else if (read_width == MSI_VECTOR) {
        MSI_EACH_ROW (grid, row, k, shift) {
            int32_t at = MSI_MIN(row * cols, last_read);
            uint64_t bits = msi_match_vector(tier, cells + at, code) &
                            msi_match_vector(tier, others + at, other_code);
            set[k] |= ((bits >> (row * cols - at)) & row_mask) << shift;
        }
    } else {
        MSI_EACH_ROW (grid, row, k, shift) {
            int32_t at = MSI_MIN(row * cols, last_read);
            uint64_t bits = msi_match_on(tier, cells + at, 64, code) &
                            msi_match_on(tier, others + at, 64, other_code);
            set[k] |= ((bits >> (row * cols - at)) & row_mask) << shift;
        }
    }
}

/* Makes the set of the cells that have `code`. The compiler drops the repeated comparison. */
MSI_INLINE void msi_bitgrid_read(msi_tier tier, const msi_bitgrid *grid, uint64_t *set,
                                 const uint8_t *cells, uint8_t code) {
    msi_bitgrid_read_both(tier, grid, set, cells, code, cells, code);
}

#endif
