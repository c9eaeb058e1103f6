/* A board's cells and their neighbours: the classic ones, or those in a geometry's table. */
#ifndef MSI_GRID_H
#define MSI_GRID_H

#include "codes.h"

#include <string.h>

enum { MSI_NO_CELL = -1 };

/* The limits of shifts (shifts.h), which keep their masks within 256 kB. */
enum { MSI_MAX_SHIFTS = 16, MSI_MAX_SHIFTED_CELLS = 1 << 14 };

/* A table of neighbours. It is one block of memory without pointers, so a copy is a memcpy. Three
 * arrays follow the fields, each with an entry for every cell:
 *
 *     links         MS_MAX_NEIGHBORS links, in ascending order; spare ones lead to the cell itself
 *     link counts   a byte that says how many of those lead to neighbours
 *     blank view    a byte that is MS_VOID for a hole, and otherwise MS_HIDDEN
 *
 * The masks of its shifts (shifts.h), if it has any, come last.
 *
 * A link is the index in `links` of the link that leads back. So if cell 5 is the third neighbour
 * of cell 9, then the link from 5 to 9 is 9 * MS_MAX_NEIGHBORS + 2. */
struct ms_geometry {
    int32_t rows, cols;
    int32_t playable;        /* how many cells are not holes */
    int32_t least_connected; /* the first playable cell with the fewest neighbours */
    int32_t most_connected;  /* the first playable cell with the most */
    int32_t shift_count, shift_reach;
    int32_t shift_distances[MSI_MAX_SHIFTS];
    uint32_t links[];
};

MSI_INLINE size_t msi_geometry_cells(const ms_geometry *geometry) {
    return (size_t)geometry->rows * (size_t)geometry->cols;
}

/* The cells, rounded up to whole vectors of 32 bytes. */
MSI_INLINE size_t msi_shift_mask_bytes(size_t cells) {
    return (cells + 31) / 32 * 32;
}

MSI_INLINE size_t msi_geometry_bytes(size_t cells, int shifts) {
    size_t links = cells * MS_MAX_NEIGHBORS * sizeof(uint32_t);
    size_t link_counts = cells;
    size_t blank_view = cells;
    size_t masks = (size_t)shifts * msi_shift_mask_bytes(cells);
    return sizeof(ms_geometry) + links + link_counts + blank_view + masks;
}

MSI_INLINE const uint32_t *msi_links(const ms_geometry *geometry, int32_t cell) {
    return geometry->links + (size_t)cell * MS_MAX_NEIGHBORS;
}

MSI_INLINE int32_t msi_linked_cell(uint32_t link) {
    return (int32_t)(link / MS_MAX_NEIGHBORS);
}

MSI_INLINE const uint8_t *msi_link_counts(const ms_geometry *geometry) {
    return (const uint8_t *)(geometry->links + msi_geometry_cells(geometry) * MS_MAX_NEIGHBORS);
}

MSI_INLINE const uint8_t *msi_blank_view(const ms_geometry *geometry) {
    return msi_link_counts(geometry) + msi_geometry_cells(geometry);
}

MSI_INLINE bool msi_is_size(int32_t rows, int32_t cols) {
    return rows > 0 && cols > 0 && (int64_t)rows * cols <= MS_MAX_CELLS;
}

MSI_INLINE int msi_check_grid(ms_grid grid) {
    bool fits =
        !grid.geometry || (grid.geometry->rows == grid.rows && grid.geometry->cols == grid.cols);
    return fits && msi_is_size(grid.rows, grid.cols) ? MS_OK : MS_ERROR_SIZE;
}

/* The number of cells, holes included. Meaningless, but harmless, until the grid is checked. */
MSI_INLINE size_t msi_area(ms_grid grid) {
    return (size_t)grid.rows * (size_t)grid.cols;
}

MSI_INLINE int32_t msi_playable(ms_grid grid) {
    return grid.geometry ? grid.geometry->playable : grid.rows * grid.cols;
}

/* As unsigned, a negative number is too large, so one comparison checks both ends. */
MSI_INLINE bool msi_is_on_board(int32_t rows, int32_t cols, int32_t row, int32_t col) {
    return (uint32_t)row < (uint32_t)rows && (uint32_t)col < (uint32_t)cols;
}

MSI_INLINE bool msi_is_hole(ms_grid grid, int32_t cell) {
    return grid.geometry && msi_blank_view(grid.geometry)[cell] == MS_VOID;
}

/* Whether a first click can be made on the cell. */
MSI_INLINE bool msi_can_start(ms_grid grid, ms_cell cell) {
    return msi_is_on_board(grid.rows, grid.cols, cell.row, cell.col) &&
           !msi_is_hole(grid, cell.row * grid.cols + cell.col);
}

MSI_INLINE ms_cell msi_cell_at(ms_grid grid, int32_t cell) {
    return (ms_cell){cell / grid.cols, cell % grid.cols};
}

/* A cell with the most neighbours: the centre, on a classic board. */
MSI_INLINE int32_t msi_most_connected(ms_grid grid) {
    if (grid.geometry) return grid.geometry->most_connected;
    return (grid.rows / 2) * grid.cols + grid.cols / 2;
}

/* The first cell of those with the fewest neighbours: a corner, on most boards. */
MSI_INLINE int32_t msi_least_connected(ms_grid grid) {
    return grid.geometry ? grid.geometry->least_connected : 0;
}

/* Writes a view with nothing open. */
MSI_INLINE void msi_hide_all(ms_grid grid, uint8_t *view) {
    if (grid.geometry)
        memcpy(view, msi_blank_view(grid.geometry), msi_area(grid));
    else
        memset(view, MS_HIDDEN, msi_area(grid));
}

/* Writes the cell's neighbours in ascending order, and returns how many it has. */
MSI_INLINE int msi_neighbors(ms_grid grid, int32_t cell, int32_t out[MS_MAX_NEIGHBORS]) {
    int count = 0;
    if (grid.geometry) {
        for (; count < msi_link_counts(grid.geometry)[cell]; count++)
            out[count] = msi_linked_cell(msi_links(grid.geometry, cell)[count]);
        return count;
    }
    int32_t row = cell / grid.cols;
    int32_t col = cell % grid.cols;
    int32_t top = row - (row > 0);
    int32_t bottom = row + (row < grid.rows - 1);
    int32_t left = col - (col > 0);
    int32_t right = col + (col < grid.cols - 1);
    for (int32_t y = top; y <= bottom; y++)
        for (int32_t x = left; x <= right; x++)
            if (y != row || x != col) out[count++] = y * grid.cols + x;
    return count;
}

#endif
