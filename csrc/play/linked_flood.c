/* The cascade on a geometry: a search from cell to cell, whose queue lists what it has opened. */
#include "../base/host.h"
#include "flood.h"

#include <stdlib.h>

enum { CELLS_AHEAD = 16 }; /* a large table is in no cache */

void *msi_linked_flood_new(ms_grid grid) {
    size_t cells = msi_area(grid), words = (size_t)msi_word_count((int32_t)cells);
    return malloc(words * sizeof(uint64_t) + (cells + MS_MAX_NEIGHBORS + 1) * sizeof(int32_t));
}

static void write_patches(const int32_t *opened, int32_t count, uint64_t *words,
                          msi_cascade *cascade) {
    for (int32_t i = 0; i < count; i++) words[opened[i] / 64] = 0;
    for (int32_t i = 0; i < count; i++) words[opened[i] / 64] |= MSI_BIT(opened[i]);
    for (int32_t i = 0; i < count; i++) {
        int32_t word = opened[i] / 64;
        if (words[word]) *cascade->patches++ = (msi_patch){words[word], word};
        words[word] = 0;
    }
}

int32_t msi_linked_flood_open(const msi_flood *flood, msi_cascade *cascade) {
    const ms_geometry *geometry = flood->grid.geometry;
    const uint8_t *board = cascade->board;
    uint8_t *view = cascade->view;
    int32_t cells = (int32_t)msi_area(flood->grid), count = 0;
    uint64_t *words = flood->memory;
    int32_t *opened = (int32_t *)(words + msi_word_count(cells));
    for (; count < cascade->zero_count; count++) view[opened[count] = cascade->zeros[count]] = 0;
    int64_t unpolled = 0;
    /* Only arrays of nonsense could list more cells than there are. */
    for (int32_t next = 0; next < count && count <= cells; next++) {
        int32_t zero = opened[next];
        MSI_PREFETCH(msi_links(geometry, opened[MSI_MIN(next + CELLS_AHEAD, count - 1)]));
        if (board[zero] != 0) continue;
        uint32_t links[MS_MAX_NEIGHBORS];
        memcpy(links, msi_links(geometry, zero), sizeof links);
        for (int i = 0; i < MS_MAX_NEIGHBORS; i++) {
            int32_t cell = opened[count] = msi_linked_cell(links[i]);
            bool hidden = view[cell] == MS_HIDDEN;
            view[cell] ^= (uint8_t)((MS_HIDDEN ^ board[cell]) & -hidden);
            count += hidden;
        }
        if (!msi_interrupted_after(cascade->host, &unpolled, MS_MAX_NEIGHBORS)) continue;
        while (count) view[opened[--count]] = MS_HIDDEN;
        return MS_ERROR_INTERRUPTED;
    }
    if (cascade->patches) write_patches(opened, count, words, cascade);
    return count;
}
