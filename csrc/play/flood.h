/* The flood makes a cascade: it opens a zero, every hidden zero that is joined to it, and the cells
 * around them all. Its cost is in proportion to what it opens. There are three methods:
 *
 *     flood.c          a small board, held whole as bits
 *     large_flood.c    a larger board, read as bits one block at a time
 *     linked_flood.c   a board with a geometry, cell by cell
 */
#ifndef MSI_FLOOD_H
#define MSI_FLOOD_H

#include "../board/bitgrid.h"
#include "patch.h"

#include <stdlib.h>

/* What cascades on boards of one shape need. It can be used again and again. */
typedef struct {
    ms_grid grid;
    msi_bitgrid small;
    void *memory; /* NULL for a small board */
} msi_flood;

/* Returns false if memory runs out. It costs next to nothing at any size. */
bool msi_flood_init(msi_flood *flood, ms_grid grid);

MSI_INLINE void msi_flood_release(msi_flood *flood) {
    if (flood->memory) free(flood->memory); /* a move on a small board would notice the call */
}

/* The arguments of one cascade. */
typedef struct {
    const uint8_t *board;
    uint8_t *view;
    const int32_t *zeros; /* the hidden zeros from which it starts */
    int zero_count;
    /* Unless this is NULL, the flood writes what it opened here, and advances the pointer. That
     * takes at most one patch for each word of the board. */
    msi_patch *patches;
    const ms_host *host;
} msi_cascade;

/* Returns how many cells it opened, or an error, after which nothing has changed. */
int32_t msi_flood_open(const msi_flood *flood, msi_cascade *cascade);

/* For flood.c. Each `new` returns the flood's memory, or NULL if there is none to be had. */
void *msi_linked_flood_new(ms_grid grid);
int32_t msi_linked_flood_open(const msi_flood *flood, msi_cascade *cascade);
void *msi_large_flood_new(ms_grid grid);
int32_t msi_large_flood_open(const msi_flood *flood, msi_cascade *cascade);

#endif
