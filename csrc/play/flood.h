/* The cascade, 64 cells at a time, at a cost in proportion to what it opens. */
#ifndef MS_FLOOD_H
#define MS_FLOOD_H

#include "../include/minesweeper.h"

/* Cells of one word that a move changed. */
typedef struct {
    uint64_t bits;
    int32_t word;
} ms_patch;

/* Scratch memory for boards of one size. */
typedef struct ms_flood ms_flood;

/* NULL if memory runs out. Release it with free(). */
ms_flood *ms_flood_new(int32_t rows, int32_t cols);

/* Opens `count` hidden zeros and all that they cascade to. Appends at most one patch for each word
 * of the board at *patches, and advances it. Returns the cells opened, or an error. */
int32_t ms_flood_open(ms_flood *flood, const uint8_t *board, uint8_t *view, const int32_t *zeros,
                      int count, ms_patch **patches, const ms_host *host);

#endif
