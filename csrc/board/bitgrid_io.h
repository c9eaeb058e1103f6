/* Reading a grid of codes into sets of bits, at a kernel's tier. */
#ifndef MSI_BITGRID_IO_H
#define MSI_BITGRID_IO_H

#include "../base/vectors.h"
#include "bitgrid.h"

/* Sets the cells at which `cells` has `code`, and `others` has `other_code`. Rows are read as whole
 * vectors; the last ones are moved back, to end within the grid. */
MSI_INLINE void msi_bitgrid_read_both(msi_tier tier, const msi_bitgrid *grid, uint64_t *set,
                                      const uint8_t *cells, uint8_t code, const uint8_t *others,
                                      uint8_t other_code) {
    int32_t cols = grid->cols, width = cols <= MSI_VECTOR ? MSI_VECTOR : 64,
            last = grid->rows * cols - width;
    uint64_t row_bits = MSI_BIT(cols) - 1;
    msi_bitgrid_clear(grid, set);
    if (width == MSI_VECTOR && last >= 0) {
        MSI_EACH_ROW (grid, row, k, shift) {
            int32_t at = MSI_MIN(row * cols, last);
            uint64_t bits = msi_match_vector(tier, cells + at, code) &
                            msi_match_vector(tier, others + at, other_code);
            set[k] |= (bits >> (row * cols - at) & row_bits) << shift;
        }
        return;
    }
    int32_t count = grid->rows * cols;
    uint64_t tiny =
        last < 0 ? msi_match(cells, count, code) & msi_match(others, count, other_code) : 0;
    MSI_EACH_ROW (grid, row, k, shift) {
        int32_t at = MSI_MAX(0, MSI_MIN(row * cols, last));
        uint64_t bits = last < 0 ? tiny
                                 : msi_match_on(tier, cells + at, 64, code) &
                                       msi_match_on(tier, others + at, 64, other_code);
        set[k] |= (bits >> (row * cols - at) & row_bits) << shift;
    }
}

MSI_INLINE void msi_bitgrid_read(msi_tier tier, const msi_bitgrid *grid, uint64_t *set,
                                 const uint8_t *cells, uint8_t code) {
    msi_bitgrid_read_both(tier, grid, set, cells, code, cells, code);
}

#endif
