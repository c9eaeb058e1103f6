/* The geometry of a board. */
#ifndef MS_GRID_H
#define MS_GRID_H

#include "../include/minesweeper.h"
#include "platform.h"

enum { MS_NO_CELL = -1 };

MS_INLINE bool ms_is_size(int32_t rows, int32_t cols) {
    return rows > 0 && cols > 0 && (int64_t)rows * cols <= MS_MAX_CELLS;
}

MS_INLINE int ms_check_grid(ms_grid grid) {
    return ms_is_size(grid.rows, grid.cols) ? MS_OK : MS_ERROR_SIZE;
}

/* Meaningless, but harmless, until the grid is checked. */
MS_INLINE size_t ms_area(ms_grid grid) {
    return (size_t)grid.rows * (size_t)grid.cols;
}

MS_INLINE bool ms_is_on_board(int32_t rows, int32_t cols, int32_t row, int32_t col) {
    return (uint32_t)row < (uint32_t)rows && (uint32_t)col < (uint32_t)cols;
}

/* Writes the cell's neighbours in ascending order, and returns how many it has. */
MS_INLINE int ms_neighbors(int32_t rows, int32_t cols, int32_t cell, int32_t out[8]) {
    int32_t row = cell / cols, col = cell % cols;
    int count = 0;
    for (int32_t y = row - (row > 0); y <= row + (row < rows - 1); y++)
        for (int32_t x = col - (col > 0); x <= col + (col < cols - 1); x++)
            if (y != row || x != col) out[count++] = y * cols + x;
    return count;
}

#endif
