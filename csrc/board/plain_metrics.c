/* Metrics by a depth-first search from cell to cell. Cells that are open already need no click, and
 * take no part. */
#include "count.h"
#include "metrics.h"

#include <stdlib.h>

/* A cell's kind: DONE if it needs no click or has been counted, else a zero or another number. */
enum { DONE, OPENING, ISLAND };

typedef struct {
    ms_grid grid;
    int32_t *waiting; /* cells of the group in hand whose neighbours are still to be visited */
    uint8_t *kinds;
    const ms_host *host;
} survey;

/* Returns how many groups there are of this kind, or an error, and writes their cells' total. It
 * marks those cells and their neighbours DONE, so clearing the openings leaves only the islands. */
static int32_t clear_groups(const survey *board, uint8_t kind, int32_t *cells) {
    int32_t groups = 0;
    int64_t unpolled = 0;
    *cells = 0;
    for (int32_t first = 0; first < (int32_t)msi_area(board->grid); first++) {
        if (board->kinds[first] != kind) continue;
        groups++;
        board->kinds[first] = DONE;
        board->waiting[0] = first;
        int32_t waiting = 1;
        while (waiting > 0) {
            int32_t cell = board->waiting[--waiting];
            int32_t around[MS_MAX_NEIGHBORS];
            int count = msi_neighbors(board->grid, cell, around);
            for (int i = count - 1; i >= 0; i--) {
                if (board->kinds[around[i]] == kind) board->waiting[waiting++] = around[i];
                board->kinds[around[i]] = DONE;
            }
            *cells += 1;
            if (msi_interrupted_after(board->host, &unpolled, MS_MAX_NEIGHBORS))
                return MS_ERROR_INTERRUPTED;
        }
    }
    return groups;
}

/* The kind of a cell that has `code` on the board and `shown` in the view. */
static uint8_t kind_of(uint8_t code, uint8_t shown) {
    if (!msi_is_closed(shown) || !msi_is_open_safe(code)) return DONE;
    return code == 0 ? OPENING : ISLAND;
}

/* Without a view, every cell is hidden. */
static int measure(const survey *board, const uint8_t *codes, const uint8_t *view,
                   ms_metrics *metrics) {
    if (msi_copy_checked(board->grid, codes, board->kinds)) return MS_ERROR_BOARD;
    for (size_t i = 0; i < msi_area(board->grid); i++) {
        uint8_t code = board->kinds[i];
        uint8_t shown = view ? view[i] : MS_HIDDEN;
        if (view && !msi_can_show(code, shown)) return MS_ERROR_VIEW;
        board->kinds[i] = kind_of(code, shown);
    }
    int32_t zeros, island_cells;
    int32_t openings = clear_groups(board, OPENING, &zeros);
    if (openings < 0) return openings;
    int32_t islands = clear_groups(board, ISLAND, &island_cells);
    if (islands < 0) return islands;
    *metrics =
        (ms_metrics){.bbbv = openings + island_cells, .openings = openings, .islands = islands};
    return MS_OK;
}

void msi_measure_plainly(const void *opaque, msi_walk *walk) {
    const msi_measure_job *job = opaque;
    size_t cells = msi_area(job->stack.grid);
    survey state = {.grid = job->stack.grid, .host = job->stack.host};
    state.waiting = calloc(cells, sizeof *state.waiting + sizeof *state.kinds);
    if (!state.waiting) {
        walk->error = MS_ERROR_MEMORY;
        return;
    }
    state.kinds = (uint8_t *)(state.waiting + cells);
    while (msi_next_grid(walk)) {
        const uint8_t *board = job->boards + walk->at * cells;
        const uint8_t *view = job->views ? job->views + walk->at * cells : NULL;
        walk->error = measure(&state, board, view, job->metrics + walk->at);
    }
    free(state.waiting);
}
