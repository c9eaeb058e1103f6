#include "flaws.h"

#include "count.h"

#include <stdlib.h>

static const msi_flaw NONE = {MSI_FLAWLESS, MSI_NO_CELL, 0};

msi_flaw msi_flaw_of_mask(ms_grid grid, const uint8_t *mask) {
    int32_t cells = grid.rows * grid.cols;
    for (int32_t cell = 0; cell < cells; cell++) {
        if (mask[cell] > 1) return (msi_flaw){MSI_UNKNOWN_CODE, cell, 1};
        if (mask[cell] && msi_is_hole(grid, cell)) return (msi_flaw){MSI_MINE_ON_HOLE, cell, 0};
    }
    return NONE;
}

/* Holes must be MS_VOID, and every other cell a code of a board or of a view. */
MSI_INLINE msi_flaw flaw_of_codes(ms_grid grid, const uint8_t *codes, bool is_view) {
    int32_t cells = grid.rows * grid.cols;
    for (int32_t cell = 0; cell < cells; cell++) {
        uint8_t code = codes[cell];
        if (msi_is_hole(grid, cell)) {
            if (code != MS_VOID) return (msi_flaw){MSI_HOLE_NOT_VOID, cell, MS_VOID};
        } else if (code == MS_VOID && grid.geometry) {
            return (msi_flaw){MSI_VOID_NOT_HOLE, cell, 0};
        } else if (!(is_view ? msi_is_view_code(code) : msi_is_board_code(code))) {
            return (msi_flaw){MSI_UNKNOWN_CODE, cell, is_view ? MS_FLAG : MS_MINE};
        }
    }
    return NONE;
}

static int mines_around(ms_grid grid, const uint8_t *board, int32_t cell) {
    int32_t neighbors[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(grid, cell, neighbors);
    int mines = 0;
    for (int i = 0; i < count; i++) mines += board[neighbors[i]] == MS_MINE;
    return mines;
}

/* Far quicker than looking around each cell, but it needs memory, and cannot say where. */
static bool is_surely_a_board(ms_grid grid, const uint8_t *board) {
    uint8_t *copy = malloc(msi_area(grid));
    bool is_board = copy && msi_copy_checked(grid, board, copy) == MS_OK;
    free(copy);
    return is_board;
}

msi_flaw msi_flaw_of_board(ms_grid grid, const uint8_t *board) {
    if (is_surely_a_board(grid, board)) return NONE;
    msi_flaw flaw = flaw_of_codes(grid, board, false);
    if (flaw.kind != MSI_FLAWLESS) return flaw;
    int32_t cells = grid.rows * grid.cols;
    for (int32_t cell = 0; cell < cells; cell++) {
        if (!msi_is_number(board[cell])) continue;
        int mines = mines_around(grid, board, cell);
        if (board[cell] != mines) return (msi_flaw){MSI_WRONG_NUMBER, cell, mines};
    }
    return NONE;
}

msi_flaw msi_flaw_of_view(ms_grid grid, const uint8_t *view, const uint8_t *board) {
    msi_flaw flaw = flaw_of_codes(grid, view, true);
    if (flaw.kind != MSI_FLAWLESS || !board) return flaw;
    int32_t cells = grid.rows * grid.cols;
    for (int32_t cell = 0; cell < cells; cell++)
        if (!msi_can_show(board[cell], view[cell]))
            return (msi_flaw){MSI_VIEW_DIFFERS, cell, board[cell]};
    return NONE;
}
