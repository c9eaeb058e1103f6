#include "flood.h"

#include "../board/bitgrid_io.h"

/* Past this many words, reading the whole board costs more than most cascades. */
enum { MOST_WORDS = 24 };

bool ms_flood_init(ms_flood *flood, ms_grid grid) {
    *flood = (ms_flood){grid, ms_bitgrid_of(grid), NULL};
    if (flood->small.height && flood->small.height <= MOST_WORDS) return true;
    flood->memory = grid.geometry ? ms_linked_flood_new(grid) : ms_large_flood_new(grid);
    return flood->memory != NULL;
}

MS_INLINE int32_t open_small_on(ms_tier tier, const ms_bitgrid *given, ms_cascade *cascade) {
    const ms_bitgrid local = *given, *grid = &local; /* a copy stays in registers */
    const uint8_t *board = cascade->board;
    uint8_t *view = cascade->view;
    ms_bitset sets[2];
    uint64_t *zeros = ms_words(&sets[0]), *reached = ms_words(&sets[1]);
    ms_bitgrid_read_both(tier, grid, zeros, board, 0, view, MS_HIDDEN);
    ms_bitgrid_clear(grid, reached);
    for (int i = 0; i < cascade->zero_count; i++)
        ms_bitgrid_add(grid, reached, cascade->zeros[i] / grid->cols,
                       cascade->zeros[i] % grid->cols);
    ms_bitgrid_spread(grid, reached, zeros);
    uint64_t *near = zeros; /* the last sweep left the margins wrapped, and added nothing */
    for (int32_t k = 0; k < grid->height; k++) near[k] = ms_around(reached, k);

    /* The rows are strung together into words, of which those that are not empty are kept. */
    ms_patch own[MOST_WORDS + 1], *end = own, next = {0, 0};
    int32_t filled = 0, opened = 0;
    MS_EACH_ROW (grid, row, k, shift) {
        uint64_t bits = near[k] >> shift & (MS_BIT(grid->cols) - 1);
        next.bits |= bits << filled;
        if ((filled += grid->cols) < 64) continue;
        *end = next;
        end += next.bits != 0;
        filled -= 64;
        next = (ms_patch){bits >> (grid->cols - filled), next.word + 1};
    }
    *end = next;
    end += next.bits != 0;
    for (const ms_patch *patch = own; patch < end; patch++) {
        int32_t first = patch->word * 64, count = grid->rows * grid->cols - first;
        uint64_t bits = patch->bits & ms_match_on(tier, view + first, count, MS_HIDDEN);
        ms_blend_on(tier, view + first, board + first, count, bits);
        opened += ms_bit_count(bits);
        if (cascade->patches && bits) *cascade->patches++ = (ms_patch){bits, patch->word};
    }
    return opened;
}

MS_KERNEL(int32_t, open_small, (const ms_bitgrid *grid, ms_cascade *cascade), (grid, cascade))

int32_t ms_flood_open(const ms_flood *flood, ms_cascade *cascade) {
    if (!flood->memory) return open_small(&flood->small, cascade);
    return (flood->grid.geometry ? ms_linked_flood_open : ms_large_flood_open)(flood, cascade);
}
