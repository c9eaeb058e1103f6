/* The flood makes a cascade: it opens a zero, every hidden zero that is joined to it, and the cells
 * around them all. Its cost is in proportion to what it opens. There are four methods:
 *
 *     register_flood.c   a board of up to 512 cells, held whole in AVX2 registers
 *     flood.c            any other small board, held whole as bits
 *     large_flood.c      a larger board, read as bits one block at a time
 *     linked_flood.c     a board with a geometry, cell by cell
 */
#ifndef MSI_FLOOD_H
#define MSI_FLOOD_H

#include "../board/bitgrid.h"
#include "patch.h"

#include <stdlib.h>

/* The largest board that register_flood.c takes. */
enum { MSI_REGISTER_CELLS = 512, MSI_REGISTER_COLS = 64 };

/* What cascades on boards of one shape need. It can be used again and again. */
typedef struct {
    ms_grid grid;
    bool in_registers;
    uint64_t has_left[MSI_REGISTER_CELLS / 64]; /* if so, every cell but the first of each row */
    msi_bitgrid small;                          /* if not */
    void *memory;                               /* NULL for a small board */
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
void msi_register_flood_init(msi_flood *flood);
int32_t msi_register_flood_open(const msi_flood *flood, msi_cascade *cascade);
void *msi_linked_flood_new(ms_grid grid);
int32_t msi_linked_flood_open(const msi_flood *flood, msi_cascade *cascade);
void *msi_large_flood_new(ms_grid grid);
int32_t msi_large_flood_open(const msi_flood *flood, msi_cascade *cascade);

#endif
