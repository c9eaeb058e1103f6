/* A geometry's links, grouped by their distance in cell numbers. Each group is a "shift": moving a
 * whole grid by that distance, and masking it, brings every cell one of its neighbours. So a few
 * vector operations do what would take a walk through the table.
 *
 *     a board whose     0 1 2      the mask of     x x .      the mask of     . . x
 *     rows are rings    3 4 5      distance +1     x x .      distance -2     . . x
 *
 * Distances go round the end of the grid: the cell after the last is cell 0. That makes the links
 * across the top and bottom edges of a torus fall in the same shifts as the rest. A torus has 10
 * shifts, and hexagons have 8. Every link is in exactly one. */
#ifndef MSI_SHIFTS_H
#define MSI_SHIFTS_H

#include "grid.h"

/* 0 for a geometry that has more than MSI_MAX_SHIFTED_CELLS cells, or that would need more than
 * MSI_MAX_SHIFTS shifts. Its table must be walked instead. */
MSI_INLINE int msi_shift_count(const ms_geometry *geometry) {
    return geometry->shift_count;
}

/* Never 0, and at most half the cells either way. The shifts are in no particular order. */
MSI_INLINE int32_t msi_shift_distance(const ms_geometry *geometry, int shift) {
    return geometry->shift_distances[shift];
}

/* The largest distance of a shift, either way. */
MSI_INLINE int32_t msi_shift_reach(const ms_geometry *geometry) {
    return geometry->shift_reach;
}

/* A byte for each cell: 0xFF if (cell + distance) modulo the cells is its neighbour, and otherwise
 * 0. A hole has no neighbours, and is nobody's. Zeros follow, up to msi_shift_mask_bytes, so the
 * last vector can be read whole. The mask is not aligned. */
MSI_INLINE const uint8_t *msi_shift_mask(const ms_geometry *geometry, int shift) {
    size_t cells = msi_geometry_cells(geometry);
    return (const uint8_t *)geometry + msi_geometry_bytes(cells, shift);
}

/* Copies the last `reach` cells of a grid to just before it, and the first to just after it. Then
 * grid[cell + distance] needs no modulo. */
MSI_INLINE void msi_wrap_ends(const ms_geometry *geometry, uint8_t *grid) {
    size_t cells = msi_geometry_cells(geometry);
    size_t reach = (size_t)msi_shift_reach(geometry);
    memcpy(grid - reach, grid + cells - reach, reach);
    memcpy(grid + cells, grid, reach);
}

#endif
