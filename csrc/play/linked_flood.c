/* The flood on a geometry: a breadth-first search along the table's links. A cell is opened as it
 * joins the queue, and never leaves it, so at the end the queue lists all that was opened. */
#include "../base/host.h"
#include "flood.h"

enum { PREFETCH_DISTANCE = 16 }; /* in the queue; a large table is in no cache */

/* The memory is a word of scratch for each 64 cells, and then the queue. */
void *msi_linked_flood_new(ms_grid grid) {
    size_t cells = msi_area(grid);
    size_t words = (size_t)msi_word_count((int32_t)cells);
    size_t queue_length = cells + MS_MAX_NEIGHBORS + 1; /* the search writes past its end */
    return malloc(words * sizeof(uint64_t) + queue_length * sizeof(int32_t));
}

/* Groups the opened cells by word. It touches only their own words of the scratch. */
static void write_patches(const int32_t *opened, int32_t count, uint64_t *scratch,
                          msi_cascade *cascade) {
    for (int32_t i = 0; i < count; i++) scratch[opened[i] / 64] = 0;
    for (int32_t i = 0; i < count; i++) scratch[opened[i] / 64] |= MSI_BIT(opened[i]);
    for (int32_t i = 0; i < count; i++) {
        int32_t word = opened[i] / 64;
        if (scratch[word]) *cascade->patches++ = (msi_patch){scratch[word], word};
        scratch[word] = 0;
    }
}

int32_t msi_linked_flood_open(const msi_flood *flood, msi_cascade *cascade) {
    const ms_geometry *geometry = flood->grid.geometry;
    const uint8_t *board = cascade->board;
    uint8_t *view = cascade->view;
    int32_t cells = (int32_t)msi_area(flood->grid);
    uint64_t *scratch = flood->memory;
    int32_t *queue = (int32_t *)(scratch + msi_word_count(cells));

    int32_t count = cascade->zero_count;
    for (int32_t i = 0; i < count; i++) {
        queue[i] = cascade->zeros[i];
        view[queue[i]] = 0;
    }
    int64_t unpolled = 0;
    /* Only arrays of nonsense could list more cells than there are. */
    for (int32_t next = 0; next < count && count <= cells; next++) {
        int32_t cell = queue[next];
        int32_t later_cell = queue[MSI_MIN(next + PREFETCH_DISTANCE, count - 1)];
        MSI_PREFETCH(msi_links(geometry, later_cell));
        if (board[cell] != 0) continue;

        uint32_t links[MS_MAX_NEIGHBORS]; /* a copy, which a write to the view cannot change */
        memcpy(links, msi_links(geometry, cell), sizeof links);
        for (int i = 0; i < MS_MAX_NEIGHBORS; i++) {
            /* No branch: every neighbour is written to the queue, but only a hidden one stays. */
            int32_t neighbor = msi_linked_cell(links[i]);
            queue[count] = neighbor;
            bool is_hidden = view[neighbor] == MS_HIDDEN;
            uint8_t all_or_none = (uint8_t)-is_hidden;
            view[neighbor] ^= (uint8_t)((MS_HIDDEN ^ board[neighbor]) & all_or_none);
            count += is_hidden;
        }
        if (msi_interrupted_after(cascade->host, &unpolled, MS_MAX_NEIGHBORS)) {
            for (int32_t i = 0; i < count; i++) view[queue[i]] = MS_HIDDEN;
            return MS_ERROR_INTERRUPTED;
        }
    }
    if (cascade->patches) write_patches(queue, count, scratch, cascade);
    return count;
}
