/* The cascade, on bits, at a cost in proportion to what it opens. A small board is one bitgrid
 * (flood.c), and a larger one is swept block by block (large_flood.c). One with a geometry
 * follows its table (linked_flood.c). */
#ifndef MSI_FLOOD_H
#define MSI_FLOOD_H

#include "../board/bitgrid.h"

/* Cells of one word that a move changed. */
typedef struct {
    uint64_t bits;
    int32_t word;
} msi_patch;

/* Hides the patch's cells again, in a view of `cells`. */
MSI_INLINE void msi_hide_patch(uint8_t *view, int32_t cells, msi_patch patch) {
    uint8_t hidden[64];
    memset(hidden, MS_HIDDEN, sizeof hidden);
    int32_t first = patch.word * 64;
    msi_blend(view + first, hidden, cells - first, patch.bits);
}

/* What cascades on boards of one size need. */
typedef struct {
    ms_grid grid;
    msi_bitgrid small;
    void *memory; /* NULL for a small board */
} msi_flood;

/* False if memory runs out. It costs next to nothing at any size. Release it with free(memory). */
bool msi_flood_init(msi_flood *flood, ms_grid grid);

/* One cascade. Unless `patches` is NULL, at most one for each word of the board is appended there.
 */
typedef struct {
    const uint8_t *board;
    uint8_t *view;
    const int32_t *zeros; /* hidden ones, from which it starts */
    int zero_count;
    msi_patch *patches;
    const ms_host *host;
} msi_cascade;

/* Returns the cells opened, or an error, after which nothing has changed. */
int32_t msi_flood_open(const msi_flood *flood, msi_cascade *cascade);

void *msi_linked_flood_new(ms_grid grid);
int32_t msi_linked_flood_open(const msi_flood *flood, msi_cascade *cascade);
void *msi_large_flood_new(ms_grid grid);
int32_t msi_large_flood_open(const msi_flood *flood, msi_cascade *cascade);

#endif
