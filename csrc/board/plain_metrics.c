/* Metrics by a search from cell to cell. Cells that are open already need no click, and take no
 * part. */
#include "count.h"
#include "metrics.h"

#include <stdlib.h>

enum { DONE, OPENING, ISLAND };

typedef struct {
    ms_grid grid;
    int32_t *waiting;
    uint8_t *kinds;
    const ms_host *host;
} survey;

/* Returns how many groups there are of this kind, or an error. It leaves them DONE, with the cells
 * beside an opening, and writes how many cells they had. */
static int32_t clear_groups(const survey *board, uint8_t kind, int32_t *cells) {
    int32_t groups = 0, around[MS_MAX_NEIGHBORS];
    int64_t unpolled = *cells = 0;
    for (int32_t first = 0; first < (int32_t)msi_area(board->grid); first++) {
        if (board->kinds[first] != kind) continue;
        groups++;
        board->kinds[board->waiting[0] = first] = DONE;
        for (int32_t count = 1; count; ++*cells) {
            for (int i = msi_neighbors(board->grid, board->waiting[--count], around); i-- > 0;) {
                if (board->kinds[around[i]] == kind) board->waiting[count++] = around[i];
                board->kinds[around[i]] = DONE;
            }
            if (msi_interrupted_after(board->host, &unpolled, MS_MAX_NEIGHBORS))
                return MS_ERROR_INTERRUPTED;
        }
    }
    return groups;
}

static int measure(const survey *board, const uint8_t *codes, const uint8_t *view,
                   ms_metrics *metrics) {
    if (msi_copy_checked(board->grid, codes, board->kinds)) return MS_ERROR_BOARD;
    for (size_t i = 0; i < msi_area(board->grid); i++) {
        uint8_t code = board->kinds[i], shown = view              ? view[i]
                                                : code == MS_VOID ? MS_VOID
                                                                  : MS_HIDDEN;
        if (!msi_can_show(code, shown)) return MS_ERROR_VIEW;
        board->kinds[i] = shown == code || code == MS_MINE ? DONE : code ? ISLAND : OPENING;
    }
    int32_t cells, openings = clear_groups(board, OPENING, &cells);
    int32_t islands = openings < 0 ? openings : clear_groups(board, ISLAND, &cells);
    *metrics = (ms_metrics){openings + cells, openings, islands};
    return MSI_MIN(islands, MS_OK);
}

void msi_measure_plainly(const void *opaque, msi_walk *walk) {
    const msi_measure_job *job = opaque;
    size_t cells = msi_area(job->stack.grid);
    survey board = {job->stack.grid, calloc(cells, sizeof(int32_t) + 1), NULL, job->stack.host};
    if (board.waiting)
        board.kinds = (uint8_t *)(board.waiting + cells);
    else
        walk->error = MS_ERROR_MEMORY;
    while (msi_next_grid(walk))
        walk->error =
            measure(&board, job->boards + walk->at * cells,
                    job->views ? job->views + walk->at * cells : NULL, job->metrics + walk->at);
    free(board.waiting);
}
