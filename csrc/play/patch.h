/* A patch is a set of cells within one word, which is a run of 64 cells in reading order. A move
 * describes what it changed as a list of patches, so even a huge cascade takes little memory.
 *
 *     cell   128 129 130 131 132 ... 191
 *     bit      0   1   2   3   4 ...  63      Cells 129 and 131 are the patch
 *              .   x   .   x   .       .      {.bits = 0b1010, .word = 2}.
 */
#ifndef MSI_PATCH_H
#define MSI_PATCH_H

#include "../base/bits.h"
#include "../include/minesweeper.h"

typedef struct {
    uint64_t bits;
    int32_t word;
} msi_patch;

MSI_INLINE msi_patch msi_patch_of_cell(int32_t cell) {
    return (msi_patch){MSI_BIT(cell), (int32_t)((uint32_t)cell / 64)};
}

/* The cell that bit 0 stands for. */
MSI_INLINE int32_t msi_patch_start(msi_patch patch) {
    return patch.word * 64;
}

/* Hides the patch's cells again, in a view of `cells` cells. */
MSI_INLINE void msi_hide_patch(uint8_t *view, int32_t cells, msi_patch patch) {
    uint8_t hidden[64];
    memset(hidden, MS_HIDDEN, sizeof hidden);
    int32_t start = msi_patch_start(patch);
    msi_blend(view + start, hidden, cells - start, patch.bits);
}

#endif
