/* A board's cells and their neighbours: the classic ones, or those in a geometry's table. */
#ifndef MS_GRID_H
#define MS_GRID_H

#include "../include/minesweeper.h"
#include "platform.h"

#include <string.h>

enum { MS_NO_CELL = -1, MS_MOST_NEIGHBORS = 8 };

/* One block of memory without pointers, so that a copy is a memcpy. */
struct ms_geometry {
    int32_t rows, cols;
    int32_t playable;            /* the cells that are no holes */
    int32_t loneliest, roomiest; /* the first of those with the fewest neighbours, and the most */
    /* Eight links for each cell, in ascending order: a neighbour's number times 8, plus the place
     * of the link back. Spare ones lead to the cell itself. Then a byte for each cell's count of
     * links, and then a view with nothing open. */
    uint32_t links[];
};

MS_INLINE size_t ms_geometry_cells(const ms_geometry *geometry) {
    return (size_t)geometry->rows * (size_t)geometry->cols;
}

MS_INLINE size_t ms_geometry_bytes(size_t cells) {
    return sizeof(ms_geometry) + cells * (MS_MOST_NEIGHBORS * sizeof(uint32_t) + 2);
}

MS_INLINE const uint32_t *ms_links(const ms_geometry *geometry, int32_t cell) {
    return geometry->links + (size_t)cell * MS_MOST_NEIGHBORS;
}

MS_INLINE int32_t ms_linked_cell(uint32_t link) {
    return (int32_t)(link / MS_MOST_NEIGHBORS);
}

MS_INLINE const uint8_t *ms_link_counts(const ms_geometry *geometry) {
    return (const uint8_t *)(geometry->links + ms_geometry_cells(geometry) * MS_MOST_NEIGHBORS);
}

MS_INLINE const uint8_t *ms_blank_view(const ms_geometry *geometry) {
    return ms_link_counts(geometry) + ms_geometry_cells(geometry);
}

MS_INLINE bool ms_is_size(int32_t rows, int32_t cols) {
    return rows > 0 && cols > 0 && (int64_t)rows * cols <= MS_MAX_CELLS;
}

MS_INLINE int ms_check_grid(ms_grid grid) {
    bool fits =
        !grid.geometry || (grid.geometry->rows == grid.rows && grid.geometry->cols == grid.cols);
    return fits && ms_is_size(grid.rows, grid.cols) ? MS_OK : MS_ERROR_SIZE;
}

/* Meaningless, but harmless, until the grid is checked. */
MS_INLINE size_t ms_area(ms_grid grid) {
    return (size_t)grid.rows * (size_t)grid.cols;
}

MS_INLINE int32_t ms_playable(ms_grid grid) {
    return grid.geometry ? grid.geometry->playable : grid.rows * grid.cols;
}

MS_INLINE bool ms_is_on_board(int32_t rows, int32_t cols, int32_t row, int32_t col) {
    return (uint32_t)row < (uint32_t)rows && (uint32_t)col < (uint32_t)cols;
}

MS_INLINE bool ms_is_hole(ms_grid grid, int32_t cell) {
    return grid.geometry && ms_blank_view(grid.geometry)[cell] == MS_VOID;
}

MS_INLINE bool ms_can_start(ms_grid grid, ms_cell cell) {
    return ms_is_on_board(grid.rows, grid.cols, cell.row, cell.col) &&
           !ms_is_hole(grid, cell.row * grid.cols + cell.col);
}

MS_INLINE ms_cell ms_cell_at(ms_grid grid, int32_t cell) {
    return (ms_cell){cell / grid.cols, cell % grid.cols};
}

/* A cell that none outdoes in neighbours. */
MS_INLINE int32_t ms_roomiest(ms_grid grid) {
    return grid.geometry ? grid.geometry->roomiest : grid.rows / 2 * grid.cols + grid.cols / 2;
}

/* The first cell of those with the fewest neighbours: a corner, on most boards. */
MS_INLINE int32_t ms_loneliest(ms_grid grid) {
    return grid.geometry ? grid.geometry->loneliest : 0;
}

/* Whether a view can have this code where the board has that one. */
MS_INLINE bool ms_can_show(uint8_t code, uint8_t shown) {
    return (shown == code) | ((code != MS_VOID) & ((shown == MS_HIDDEN) | (shown == MS_FLAG)));
}

/* Writes a view with nothing open. */
MS_INLINE void ms_hide_all(ms_grid grid, uint8_t *view) {
    if (grid.geometry)
        memcpy(view, ms_blank_view(grid.geometry), ms_area(grid));
    else
        memset(view, MS_HIDDEN, ms_area(grid));
}

/* Writes the cell's neighbours in ascending order, and returns how many it has. */
MS_INLINE int ms_neighbors(ms_grid grid, int32_t cell, int32_t out[MS_MOST_NEIGHBORS]) {
    int count = 0;
    if (grid.geometry) {
        for (; count < ms_link_counts(grid.geometry)[cell]; count++)
            out[count] = ms_linked_cell(ms_links(grid.geometry, cell)[count]);
        return count;
    }
    int32_t row = cell / grid.cols, col = cell % grid.cols;
    for (int32_t y = row - (row > 0); y <= row + (row < grid.rows - 1); y++)
        for (int32_t x = col - (col > 0); x <= col + (col < grid.cols - 1); x++)
            if (y != row || x != col) out[count++] = y * grid.cols + x;
    return count;
}

#endif
