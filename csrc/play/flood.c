#include "flood.h"

#include "../board/bitgrid_io.h"

/* Past this many words, reading the whole board costs more than most cascades. */
enum { MOST_WORDS = 24 };

bool msi_flood_init(msi_flood *flood, ms_grid grid) {
    *flood = (msi_flood){grid, msi_bitgrid_of(grid), NULL};
    if (flood->small.height && flood->small.height <= MOST_WORDS) return true;
    flood->memory = grid.geometry ? msi_linked_flood_new(grid) : msi_large_flood_new(grid);
    return flood->memory != NULL;
}

MSI_INLINE int32_t open_small_on(msi_tier tier, const msi_bitgrid *given, msi_cascade *cascade) {
    const msi_bitgrid local = *given, *grid = &local; /* a copy stays in registers */
    const uint8_t *board = cascade->board;
    uint8_t *view = cascade->view;
    msi_bitset sets[2];
    uint64_t *zeros = msi_words(&sets[0]), *reached = msi_words(&sets[1]);
    msi_bitgrid_read_both(tier, grid, zeros, board, 0, view, MS_HIDDEN);
    msi_bitgrid_clear(grid, reached);
    for (int i = 0; i < cascade->zero_count; i++)
        msi_bitgrid_add(grid, reached, cascade->zeros[i] / grid->cols,
                        cascade->zeros[i] % grid->cols);
    msi_bitgrid_spread(grid, reached, zeros);
    uint64_t *near = zeros; /* the last sweep left the margins wrapped, and added nothing */
    for (int32_t k = 0; k < grid->height; k++) near[k] = msi_around(reached, k);

    /* The rows are strung together into words, of which those that are not empty are kept. */
    msi_patch own[MOST_WORDS + 1], *end = own, next = {0, 0};
    int32_t filled = 0, opened = 0;
    MSI_EACH_ROW (grid, row, k, shift) {
        uint64_t bits = near[k] >> shift & (MSI_BIT(grid->cols) - 1);
        next.bits |= bits << filled;
        if ((filled += grid->cols) < 64) continue;
        *end = next;
        end += next.bits != 0;
        filled -= 64;
        next = (msi_patch){bits >> (grid->cols - filled), next.word + 1};
    }
    *end = next;
    end += next.bits != 0;
    for (const msi_patch *patch = own; patch < end; patch++) {
        int32_t first = patch->word * 64, count = grid->rows * grid->cols - first;
        uint64_t bits = patch->bits & msi_match_on(tier, view + first, count, MS_HIDDEN);
        msi_blend_on(tier, view + first, board + first, count, bits);
        opened += msi_bit_count(bits);
        if (cascade->patches && bits) *cascade->patches++ = (msi_patch){bits, patch->word};
    }
    return opened;
}

MSI_KERNEL(int32_t, open_small, (const msi_bitgrid *grid, msi_cascade *cascade), (grid, cascade))

int32_t msi_flood_open(const msi_flood *flood, msi_cascade *cascade) {
    if (!flood->memory) return open_small(&flood->small, cascade);
    return (flood->grid.geometry ? msi_linked_flood_open : msi_large_flood_open)(flood, cascade);
}
