/* The flood on a small board, by repeated dilation: a set of cells grows by one cell in every
 * direction, and is cut back to the hidden zeros, until it stops growing. One more dilation adds
 * the numbers around it.
 *
 *      board      hidden zeros    reached from *    opened
 *     0 0 1 9       x x . .          * x . .        x x x .
 *     0 0 1 1       x x . .          x x . .        x x x .
 *     1 1 1 0       . . . x          . . . .        x x x .
 *     1 9 1 0       . . . x          . . . .        . . . .
 */
#include "flood.h"

#include "../board/bitgrid_io.h"

/* Past this many words, reading the whole board costs more than most cascades. */
enum { MOST_WORDS = 24 };

bool msi_flood_init(msi_flood *flood, ms_grid grid) {
    flood->grid = grid;
    flood->memory = NULL;
#if MSI_X86
    flood->in_registers = !grid.geometry && msi_area(grid) <= MSI_REGISTER_CELLS &&
                          grid.cols <= MSI_REGISTER_COLS && msi_cpu_tier() == MSI_AVX2;
    if (flood->in_registers) {
        msi_register_flood_init(flood);
        return true;
    }
#else
    flood->in_registers = false;
#endif
    flood->small = msi_bitgrid_of(grid);
    bool is_small = flood->small.height != 0 && flood->small.height <= MOST_WORDS;
    if (is_small) return true;
    flood->memory = grid.geometry ? msi_linked_flood_new(grid) : msi_large_flood_new(grid);
    return flood->memory != NULL;
}

/* Packs a set's rows end to end, and cuts them into patches. With 30 columns:
 *
 *     |  row 0: 30 bits  |  row 1: 30 bits  | row 2: 4 | row 2: 26 |  row 3 ...
 *     |<-------------------- word 0 ------------------>|<------ word 1 ...
 *
 * Returns the end of the patches. Each is written, but an empty one is overwritten by the next,
 * which saves a branch that could not be predicted. */
MSI_INLINE msi_patch *pack_into_patches(const msi_bitgrid *grid, const uint64_t *set,
                                        msi_patch *end) {
    uint64_t row_mask = MSI_BIT(grid->cols) - 1;
    msi_patch patch = {0, 0};
    int32_t filled = 0;
    MSI_EACH_ROW (grid, row, k, shift) {
        uint64_t row_bits = (set[k] >> shift) & row_mask;
        patch.bits |= row_bits << filled;
        filled += grid->cols;
        if (filled < 64) continue;
        *end = patch;
        end += (patch.bits != 0);
        filled -= 64;
        uint64_t left_over = row_bits >> (grid->cols - filled);
        patch = (msi_patch){left_over, patch.word + 1};
    }
    *end = patch;
    return end + (patch.bits != 0);
}

MSI_INLINE int32_t flood_small_on(msi_tier tier, const msi_bitgrid *given, msi_cascade *cascade) {
    const msi_bitgrid copy = *given; /* a copy stays in registers */
    const msi_bitgrid *grid = &copy;
    const uint8_t *board = cascade->board;
    uint8_t *view = cascade->view;

    msi_bitset sets[2];
    uint64_t *hidden_zeros = msi_bitset_words(&sets[0]);
    uint64_t *reached = msi_bitset_words(&sets[1]);
    msi_bitgrid_read_both(tier, grid, hidden_zeros, board, 0, view, MS_HIDDEN);
    msi_bitgrid_clear(grid, reached);
    for (int i = 0; i < cascade->zero_count; i++) {
        int32_t zero = cascade->zeros[i];
        msi_bitgrid_add(grid, reached, zero / grid->cols, zero % grid->cols);
    }
    msi_bitgrid_spread(grid, reached, hidden_zeros);

    /* The spread's last pass added nothing, so the margins of `reached` are still wrapped. */
    uint64_t *to_open = hidden_zeros; /* reuses the room */
    for (int32_t k = 0; k < grid->height; k++) to_open[k] = msi_dilate(reached, k);

    msi_patch patches[MOST_WORDS + 1];
    const msi_patch *end = pack_into_patches(grid, to_open, patches);
    int32_t opened = 0;
    for (const msi_patch *patch = patches; patch < end; patch++) {
        int32_t start = msi_patch_start(*patch);
        int32_t cells_left = grid->rows * grid->cols - start;
        uint64_t bits = patch->bits & msi_match_on(tier, view + start, cells_left, MS_HIDDEN);
        msi_blend_on(tier, view + start, board + start, cells_left, bits);
        opened += msi_bit_count(bits);
        if (cascade->patches && bits) *cascade->patches++ = (msi_patch){bits, patch->word};
    }
    return opened;
}

MSI_KERNEL(int32_t, flood_small, (const msi_bitgrid *grid, msi_cascade *cascade), (grid, cascade))

int32_t msi_flood_open(const msi_flood *flood, msi_cascade *cascade) {
#if MSI_X86
    if (flood->in_registers) return msi_register_flood_open(flood, cascade);
#endif
    if (!flood->memory) return flood_small(&flood->small, cascade);
    if (flood->grid.geometry) return msi_linked_flood_open(flood, cascade);
    return msi_large_flood_open(flood, cascade);
}
