/* Reading a grid of codes into sets of bits, at a kernel's tier. */
#ifndef MS_BITGRID_IO_H
#define MS_BITGRID_IO_H

#include "../base/vectors.h"
#include "bitgrid.h"

/* Sets the cells at which `cells` has `code`, and `others` has `other_code`. Rows are read as whole
 * vectors; the last ones are moved back, to end within the grid. */
MS_INLINE void ms_bitgrid_read_both(ms_tier tier, const ms_bitgrid *grid, uint64_t *set,
                                    const uint8_t *cells, uint8_t code, const uint8_t *others,
                                    uint8_t other_code) {
    int32_t cols = grid->cols, width = cols <= MS_VECTOR ? MS_VECTOR : 64,
            last = grid->rows * cols - width;
    uint64_t row_bits = MS_BIT(cols) - 1;
    ms_bitgrid_clear(grid, set);
    if (width == MS_VECTOR && last >= 0) {
        MS_EACH_ROW (grid, row, k, shift) {
            int32_t at = MS_MIN(row * cols, last);
            uint64_t bits = ms_match_vector(tier, cells + at, code) &
                            ms_match_vector(tier, others + at, other_code);
            set[k] |= (bits >> (row * cols - at) & row_bits) << shift;
        }
        return;
    }
    int32_t count = grid->rows * cols;
    uint64_t tiny =
        last < 0 ? ms_match(cells, count, code) & ms_match(others, count, other_code) : 0;
    MS_EACH_ROW (grid, row, k, shift) {
        int32_t at = MS_MAX(0, MS_MIN(row * cols, last));
        uint64_t bits = last < 0 ? tiny
                                 : ms_match_on(tier, cells + at, 64, code) &
                                       ms_match_on(tier, others + at, 64, other_code);
        set[k] |= (bits >> (row * cols - at) & row_bits) << shift;
    }
}

MS_INLINE void ms_bitgrid_read(ms_tier tier, const ms_bitgrid *grid, uint64_t *set,
                               const uint8_t *cells, uint8_t code) {
    ms_bitgrid_read_both(tier, grid, set, cells, code, cells, code);
}

#endif
