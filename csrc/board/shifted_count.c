/* Counting by masked vector adds. Each shift adds the deck, moved by the shift's distance, to the
 * cells that its mask lets through. On a board of two rows, which are rings of three cells:
 *
 *     deck                  * . . . . *
 *     moved by distance 2   . . . * * .     cell i gets cell i + 2, round the end of the grid
 *     mask                  x . . x . .     only a row's first cell has a neighbour there
 *     added                 0 0 0 1 0 0
 */
#include "shifted_count.h"

#include "../base/vectors.h"
#include "draws.h"
#include "geometry.h"

/* Not inlined, or gcc merges the loops of two shifts into one that it cannot vectorize. */
MSI_NO_INLINE static void add_masked(uint8_t *MSI_RESTRICT sums, const uint8_t *moved,
                                     const uint8_t *mask, size_t cells) {
    for (size_t i = 0; i < cells; i++) sums[i] = (uint8_t)(sums[i] + (moved[i] & mask[i]));
}

/* Plain loops, which compilers turn into SSE2 or NEON. */
static void count_portable(const ms_geometry *geometry, const uint8_t *deck, uint8_t *board) {
    size_t cells = msi_geometry_cells(geometry);
    uint8_t sums[MSI_BAND_CELLS];
    size_t padded = msi_shift_mask_bytes(cells); /* whole vectors, so that no loop has a tail */
    memset(sums, 0, padded);
    for (int shift = 0; shift < msi_shift_count(geometry); shift++) {
        const uint8_t *mask = msi_shift_mask(geometry, shift);
        const uint8_t *moved = deck + msi_shift_distance(geometry, shift);
        add_masked(sums, moved, mask, padded);
    }
    const uint8_t *blank = msi_blank_view(geometry);
    for (size_t i = 0; i < cells; i++) {
        uint8_t around = sums[i] & MSI_DECK_COUNT;
        board[i] = msi_code_or_void(around | deck[i], blank[i] == MS_VOID);
    }
}

#if MSI_X86
#    define LOAD(address) _mm256_loadu_si256((const __m256i *)(address))

/* Counts the vector of cells from `at` on, in each of `count` decks. The decks share each load of a
 * mask, and their sums stay in registers. */
MSI_TARGET_AVX2 MSI_INLINE void count_vector(const ms_geometry *geometry, const uint8_t *decks,
                                             int count, ptrdiff_t at, uint8_t *const *boards) {
    __m256i sums[MSI_DRAW_LANES];
    for (int deck = 0; deck < count; deck++) sums[deck] = _mm256_setzero_si256();
    for (int shift = 0; shift < msi_shift_count(geometry); shift++) {
        __m256i mask = LOAD(msi_shift_mask(geometry, shift) + at);
        const uint8_t *moved = decks + at + msi_shift_distance(geometry, shift);
        for (int deck = 0; deck < count; deck++) {
            __m256i added = _mm256_and_si256(LOAD(moved + deck * MSI_BAND_WINDOW), mask);
            sums[deck] = _mm256_add_epi8(sums[deck], added);
        }
    }
    __m256i void_code = _mm256_set1_epi8(MS_VOID);
    __m256i is_hole = _mm256_cmpeq_epi8(LOAD(msi_blank_view(geometry) + at), void_code);
    __m256i least = _mm256_and_si256(is_hole, void_code);
    for (int deck = 0; deck < count; deck++) { /* as msi_code_or_void */
        __m256i around = _mm256_and_si256(sums[deck], _mm256_set1_epi8(MSI_DECK_COUNT));
        __m256i sum = _mm256_or_si256(around, LOAD(decks + deck * MSI_BAND_WINDOW + at));
        __m256i codes = _mm256_min_epu8(sum, _mm256_set1_epi8(MS_MINE));
        _mm256_storeu_si256((__m256i *)(boards[deck] + at), _mm256_max_epu8(codes, least));
    }
}

/* For boards of at least one vector. The last vector overlaps the one before it. */
MSI_TARGET_AVX2 MSI_INLINE void count_together(const ms_geometry *geometry, const uint8_t *decks,
                                               int count, uint8_t *const *boards) {
    ptrdiff_t cells = (ptrdiff_t)msi_geometry_cells(geometry);
    for (ptrdiff_t at = 0; at < cells; at += MSI_VECTOR)
        count_vector(geometry, decks, count, MSI_MIN(at, cells - MSI_VECTOR), boards);
}

/* Each call of count_together has a constant count, so that its loops over the decks unroll. */
MSI_TARGET_AVX2 static void count_avx2(const ms_geometry *geometry, const uint8_t *decks, int count,
                                       uint8_t *const *boards) {
    if (count == MSI_DRAW_LANES) {
        count_together(geometry, decks, MSI_DRAW_LANES, boards);
        return;
    }
    for (int deck = 0; deck < count; deck++)
        count_together(geometry, decks + deck * MSI_BAND_WINDOW, 1, boards + deck);
}
#endif

void msi_count_shifted_decks(const ms_geometry *geometry, uint8_t *decks, int count,
                             uint8_t *const *boards) {
    for (int deck = 0; deck < count; deck++)
        msi_wrap_ends(geometry, decks + deck * MSI_BAND_WINDOW);
#if MSI_X86
    if (msi_geometry_cells(geometry) >= MSI_VECTOR && msi_cpu_tier() == MSI_AVX2) {
        count_avx2(geometry, decks, count, boards);
        return;
    }
#endif
    for (int deck = 0; deck < count; deck++)
        count_portable(geometry, decks + deck * MSI_BAND_WINDOW, boards[deck]);
}

int msi_count_shifted(const ms_geometry *geometry, const uint8_t *mines, uint8_t mark,
                      uint8_t *board) {
    MSI_VECTOR_ALIGNED uint8_t window[MSI_BAND_WINDOW];
    uint8_t *deck = window + MSI_BAND_MARGIN;
    bool is_right = msi_mark_mines(geometry, mines, mark, MSI_DECK_MINE, deck);
    msi_count_shifted_decks(geometry, deck, 1, &board);
    return is_right ? MS_OK : MS_ERROR_BOARD;
}
