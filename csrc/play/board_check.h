/* Telling a board from a mask of mines, or from nonsense, at a small part of the cost of a move.
 * In a mask of 0 and 1 every number is wrong, and in one of 0 and 9 a cascade runs into a mine. */
#ifndef MSI_BOARD_CHECK_H
#define MSI_BOARD_CHECK_H

#include "flood.h"

/* Whether the cell has a number, which counts the mines around it. */
bool msi_is_right_number(const ms_grid *grid, const uint8_t *board, int32_t cell);

/* Whether a cell that is not 0 is a number on a board. No mask has both a number and MS_MINE, so
 * any mine nearby in memory settles it: counting each time would slow a move by a fifth. */
MSI_INLINE bool msi_is_number_on_board(const ms_grid *grid, const uint8_t *board, int32_t cell) {
    enum { NEARBY = 32 };
    int32_t first = MSI_MIN(cell, grid->rows * grid->cols - NEARBY);
    if (board[cell] < MS_MINE && first >= 0 && msi_match(board + first, NEARBY, MS_MINE))
        return true;
    return msi_is_right_number(grid, board, cell);
}

/* Whether a cascade, which opened the cells in these patches, can have run on a board. */
bool msi_is_right_cascade(const ms_grid *grid, const uint8_t *board, const msi_patch *first,
                          const msi_patch *end, int32_t opened);

#endif
