/* Reveals in the caller's own views, with no game around them. Nobody has checked the boards, so
 * each move checks what it opens (board_check.h). If one move of a stack fails, all are undone. */
#include "../base/grow.h"
#include "../base/stack.h"
#include "board_check.h"

enum { FEW_PATCHES = MSI_BITGRID_WORDS }; /* enough for a cascade on any small board */
enum { CELLS_PER_MOVE = 64 }; /* what a move costs at least, for deciding when to poll the host */

/* What the cascades of a stack have opened, so that an error can take them back. */
typedef struct {
    msi_patch *patches;
    size_t count, capacity;
} undo_log;

/* Returns the cells opened, or an error, after which the view is as it was. */
static int32_t checked_cascade(const ms_grid *grid, msi_cascade *cascade) {
    msi_flood flood;
    if (!msi_flood_init(&flood, *grid)) return MS_ERROR_MEMORY;
    const msi_patch *first = cascade->patches;
    int32_t opened = msi_flood_open(&flood, cascade);
    msi_flood_release(&flood);
    if (opened < 0) return opened;
    const msi_patch *end = cascade->patches;
    if (msi_is_right_cascade(grid, cascade->board, first, end, opened)) return opened;
    for (const msi_patch *patch = first; patch < end; patch++)
        msi_hide_patch(cascade->view, grid->rows * grid->cols, *patch);
    return MS_ERROR_BOARD;
}

/* Adds the cascade's patches to `log`, which is NULL where no later move can fail. */
MSI_NO_INLINE static int32_t cascade_from(const ms_grid *grid, const uint8_t *board, uint8_t *view,
                                          int32_t cell, undo_log *log, const ms_host *host) {
    size_t words = (size_t)msi_word_count(grid->rows * grid->cols);
    msi_patch few[FEW_PATCHES];
    msi_cascade cascade = {.board = board,
                           .view = view,
                           .zeros = &cell,
                           .zero_count = 1,
                           .patches = few,
                           .host = host};
    if (!log && words <= FEW_PATCHES) return checked_cascade(grid, &cascade);

    undo_log own = {0}; /* the check needs the patches, even if the caller does not */
    if (!log) log = &own;
    if (!MSI_GROW(log->patches, log->capacity, log->count + words)) return MS_ERROR_MEMORY;
    cascade.patches = log->patches + log->count;
    int32_t opened = checked_cascade(grid, &cascade);
    if (opened >= 0) log->count = (size_t)(cascade.patches - log->patches);
    free(own.patches);
    return opened;
}

/* Returns how many safe cells it opened, or an error. */
MSI_INLINE int32_t reveal(const ms_grid *grid, const uint8_t *board, uint8_t *view, ms_cell at,
                          bool *hit_mine, undo_log *log, const ms_host *host) {
    int32_t cell = at.row * grid->cols + at.col;
    uint8_t code = board[cell];
    *hit_mine = false;
    if (view[cell] != MS_HIDDEN) return 0;
    if (msi_is_hole(*grid, cell)) return code == MS_VOID ? 0 : MS_ERROR_BOARD;
    if (code == 0) return cascade_from(grid, board, view, cell, log, host);
    if (code == MS_MINE) {
        view[cell] = MS_MINE;
        *hit_mine = true;
        return 0;
    }
    if (!msi_is_number_on_board(grid, board, cell)) return MS_ERROR_BOARD;
    view[cell] = code;
    return 1;
}

/* Takes back the latest move that still stands, which changed `changed` cells. */
static void take_back(uint8_t *view, int32_t area, int32_t cell, int32_t changed, undo_log *log) {
    if (changed == 0) return;
    bool was_cascade = view[cell] == 0;
    if (!was_cascade) {
        view[cell] = MS_HIDDEN;
        return;
    }
    while (changed > 0 && log->count) {
        msi_patch patch = log->patches[--log->count];
        msi_hide_patch(view, area, patch);
        changed -= msi_bit_count(patch.bits);
    }
}

static int check_cells(const ms_grid *grid, size_t count, const ms_cell *cells, size_t *fault) {
    for (size_t i = 0; i < count; i++)
        if (!msi_is_on_board(grid->rows, grid->cols, cells[i].row, cells[i].col))
            return msi_blame(MS_ERROR_CELL, i, fault);
    return MS_OK;
}

MSI_NO_INLINE static int reveal_all_or_none(const ms_grid *grid, size_t count,
                                            const uint8_t *boards, uint8_t *views,
                                            const ms_cell *cells, int32_t *opened, bool *hit_mine,
                                            size_t *fault, const ms_host *host) {
    int error = check_cells(grid, count, cells, fault);
    if (error) return error;
    size_t area = msi_area(*grid);
    undo_log log = {0};
    int64_t unpolled = 0;
    size_t done;
    for (done = 0; done < count; done++) {
        int32_t result = MS_ERROR_INTERRUPTED;
        if (!msi_interrupted_after(host, &unpolled, CELLS_PER_MOVE))
            result = reveal(grid, boards + done * area, views + done * area, cells[done],
                            &hit_mine[done], &log, host);
        if (result < 0) {
            error = msi_blame(result, done, fault);
            break;
        }
        opened[done] = result;
        unpolled += result;
    }
    while (error && done > 0) {
        done--;
        int32_t cell = cells[done].row * grid->cols + cells[done].col;
        take_back(views + done * area, (int32_t)area, cell, opened[done] + hit_mine[done], &log);
    }
    free(log.patches);
    return error;
}

MSI_NO_INLINE static int reveal_stack(ms_grid grid, size_t count, const uint8_t *boards,
                                      uint8_t *views, const ms_cell *cells, int32_t *opened,
                                      bool *hit_mine, size_t *fault, const ms_host *host) {
    if (msi_check_grid(grid)) return msi_blame(MS_ERROR_SIZE, count, fault);
    if (count != 1)
        return reveal_all_or_none(&grid, count, boards, views, cells, opened, hit_mine, fault,
                                  host);
    int error = check_cells(&grid, 1, cells, fault);
    if (error) return error;
    *opened = reveal(&grid, boards, views, *cells, hit_mine, NULL, host);
    return *opened < 0 ? msi_blame(*opened, 0, fault) : MS_OK;
}

/* A shortcut for the commonest move: a hidden number on a classic board. Returns false, with
 * nothing changed, for any other move. */
MSI_INLINE bool try_plain_number(ms_grid grid, const uint8_t *board, uint8_t *view, ms_cell at) {
    if (grid.geometry || !msi_is_size(grid.rows, grid.cols)) return false;
    if (!msi_is_on_board(grid.rows, grid.cols, at.row, at.col)) return false;
    int32_t cell = at.row * grid.cols + at.col;
    if (view[cell] != MS_HIDDEN) return false;
    if (!msi_is_number_near_mine(board, grid.rows * grid.cols, cell)) return false;
    view[cell] = board[cell];
    return true;
}

int ms_stack_reveal(ms_grid grid, size_t count, const uint8_t *boards, uint8_t *views,
                    const ms_cell *cells, int32_t *opened, bool *hit_mine, size_t *fault,
                    const ms_host *host) {
    if (count == 1 && try_plain_number(grid, boards, views, *cells)) {
        *opened = 1;
        *hit_mine = false;
        return MS_OK;
    }
    return reveal_stack(grid, count, boards, views, cells, opened, hit_mine, fault, host);
}
