#include "board_check.h"

enum { LARGEST_NUMBER = MS_MAX_NEIGHBORS };

bool msi_is_right_number(const ms_grid *grid, const uint8_t *board, int32_t cell) {
    if (board[cell] == MS_SAFE) return true;
    int32_t around[MS_MAX_NEIGHBORS];
    int count = msi_neighbors(*grid, cell, around);
    int mines = 0;
    for (int i = 0; i < count; i++) mines += (board[around[i]] == MS_MINE);
    return board[cell] == mines;
}

static bool has_only_numbers(const ms_grid *grid, const uint8_t *board, const msi_patch *first,
                             const msi_patch *end) {
    for (const msi_patch *patch = first; patch < end; patch++) {
        int32_t start = msi_patch_start(*patch);
        int32_t cells_left = grid->rows * grid->cols - start;
        uint64_t others =
            patch->bits & msi_match_at_least(board + start, cells_left, LARGEST_NUMBER + 1);
        if (MSI_RARELY(others != 0) && (others & ~msi_match(board + start, cells_left, MS_SAFE)))
            return false;
    }
    return true;
}

static int32_t first_nonzero(const ms_grid *grid, const uint8_t *board, const msi_patch *first,
                             const msi_patch *end) {
    for (const msi_patch *patch = first; patch < end; patch++) {
        int32_t start = msi_patch_start(*patch);
        int32_t cells_left = grid->rows * grid->cols - start;
        uint64_t nonzero = patch->bits & msi_match_at_least(board + start, cells_left, 1);
        if (nonzero) return start + msi_lowest_bit(nonzero);
    }
    return MSI_NO_CELL;
}

/* For a cascade of zeros alone: what stopped it was flagged or open, and has to be a number.
 * One such cell is enough to check. */
static bool has_right_border(const ms_grid *grid, const uint8_t *board, const msi_patch *first,
                             const msi_patch *end) {
    int32_t around[MS_MAX_NEIGHBORS];
    for (const msi_patch *patch = first; patch < end; patch++) {
        for (uint64_t rest = patch->bits; rest; rest &= rest - 1) {
            int32_t zero = msi_patch_start(*patch) + msi_lowest_bit(rest);
            int count = msi_neighbors(*grid, zero, around);
            for (int i = 0; i < count; i++)
                if (board[around[i]] != 0) return msi_is_right_number(grid, board, around[i]);
        }
    }
    return true;
}

bool msi_is_right_cascade(const ms_grid *grid, const uint8_t *board, const msi_patch *first,
                          const msi_patch *end, int32_t opened) {
    if (!has_only_numbers(grid, board, first, end)) return false;
    int32_t number = first_nonzero(grid, board, first, end);
    if (number != MSI_NO_CELL) return msi_is_number_on_board(grid, board, number);
    return opened == msi_playable(*grid) || has_right_border(grid, board, first, end);
}
