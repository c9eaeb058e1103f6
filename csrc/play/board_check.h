/* A caller may pass a mask of mines, or nonsense, where a board belongs. These checks notice that
 * at a small part of the cost of a move, by looking only at what the move opens. In a mask of 0 and
 * 1, every number is wrong. In a mask of 0 and 9, a cascade runs into a mine.
 * MS_SAFE is in no mask, so here it passes for a right number. */
#ifndef MSI_BOARD_CHECK_H
#define MSI_BOARD_CHECK_H

#include "flood.h"

/* Whether the cell has a number, which counts the mines around it. */
bool msi_is_right_number(const ms_grid *grid, const uint8_t *board, int32_t cell);

/* A quick sign that a grid is a board: the cell has a number other than 0, and a mine lies nearby
 * in memory. No mask has both. Counting the cell's neighbours instead would slow a move by a fifth.
 */
MSI_INLINE bool msi_is_number_near_mine(const uint8_t *board, int32_t cells, int32_t cell) {
    enum { NEARBY = 32 };
    if (board[cell] == 0 || !msi_is_number(board[cell]) || cells < NEARBY) return false;
    int32_t first = MSI_MIN(cell, cells - NEARBY);
    return msi_match(board + first, NEARBY, MS_MINE) != 0;
}

/* Whether a cell that is not 0 is a number on a board. */
MSI_INLINE bool msi_is_number_on_board(const ms_grid *grid, const uint8_t *board, int32_t cell) {
    return msi_is_number_near_mine(board, grid->rows * grid->cols, cell) ||
           msi_is_right_number(grid, board, cell);
}

/* Whether a cascade, which opened the cells in these patches, can have run on a board. */
bool msi_is_right_cascade(const ms_grid *grid, const uint8_t *board, const msi_patch *first,
                          const msi_patch *end, int32_t opened);

#endif
