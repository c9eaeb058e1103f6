/* Moves in the caller's own views, with no game around them. */
#include "../base/stack.h"
#include "flood.h"

#include <stdlib.h>

static int32_t cascade_from(ms_grid grid, ms_cascade cascade) {
    ms_flood flood;
    if (!ms_flood_init(&flood, grid)) return MS_ERROR_MEMORY;
    int32_t opened = ms_flood_open(&flood, &cascade);
    free(flood.memory);
    return opened;
}

MS_INLINE int32_t reveal(ms_grid grid, const uint8_t *board, uint8_t *view, int32_t cell,
                         bool *hit_mine, const ms_host *host) {
    *hit_mine = false;
    if (view[cell] != MS_HIDDEN) return 0;
    if (board[cell] == 0)
        return cascade_from(grid, (ms_cascade){board, view, &cell, 1, NULL, host});
    *hit_mine = (view[cell] = board[cell]) == MS_MINE;
    return !*hit_mine;
}

static int check_cells(ms_grid grid, size_t count, const ms_cell *cells, size_t *fault) {
    if (ms_check_grid(grid)) return ms_blame(MS_ERROR_SIZE, count, fault);
    for (size_t i = 0; i < count; i++)
        if (!ms_is_on_board(grid.rows, grid.cols, cells[i].row, cells[i].col))
            return ms_blame(MS_ERROR_CELL, i, fault);
    return MS_OK;
}

int ms_stack_reveal(ms_grid grid, size_t count, const uint8_t *boards, uint8_t *views,
                    const ms_cell *cells, int32_t *opened, bool *hit_mine, size_t *fault,
                    const ms_host *host) {
    int error = check_cells(grid, count, cells, fault);
    int64_t unpolled = 0;
    for (size_t i = 0; i < count && !error; i++) {
        size_t first = i * ms_area(grid);
        int32_t cell = cells[i].row * grid.cols + cells[i].col;
        opened[i] = ms_interrupted_after(host, &unpolled, 64)
                        ? MS_ERROR_INTERRUPTED
                        : reveal(grid, boards + first, views + first, cell, &hit_mine[i], host);
        if (opened[i] < 0) return ms_blame(opened[i], i, fault);
        unpolled += opened[i];
    }
    return error;
}
