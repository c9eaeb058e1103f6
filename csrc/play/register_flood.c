/* The flood on a board of up to 512 cells, whose sets each fit two AVX2 registers. The method is
 * repeated dilation, as in flood.c, but the cells stay in reading order:
 *
 *     |<------------- low register ------------->|<------------- high register ------------>|
 *     |  word 0  |  word 1  |  word 2  |  word 3  |  word 4  |  word 5  |  word 6  |  word 7 |
 *     | row 0 | row 1 | row 2 | ...
 *
 * So the cell beside a cell is one bit away, the cell below it is `cols` bits away, and each word
 * is a patch as it stands. */
#include "../base/vectors.h"
#include "flood.h"

#if MSI_X86
#    define AVX2_INLINE MSI_TARGET_AVX2 MSI_INLINE

enum { WORDS = MSI_REGISTER_CELLS / 64, REGISTER_WORDS = 4 };

/* For _mm256_blend_epi32, which has two bits for each word. */
enum { FIRST_WORD = 0x03, LAST_WORD = 0xc0 };

typedef struct {
    __m256i low, high;
} cell_set;

AVX2_INLINE cell_set load_set(const uint64_t words[WORDS]) {
    return (cell_set){_mm256_loadu_si256((const __m256i *)words),
                      _mm256_loadu_si256((const __m256i *)(words + REGISTER_WORDS))};
}

AVX2_INLINE void store_set(uint64_t words[WORDS], cell_set set) {
    _mm256_storeu_si256((__m256i *)words, set.low);
    _mm256_storeu_si256((__m256i *)(words + REGISTER_WORDS), set.high);
}

AVX2_INLINE cell_set either(cell_set a, cell_set b) {
    return (cell_set){_mm256_or_si256(a.low, b.low), _mm256_or_si256(a.high, b.high)};
}

AVX2_INLINE cell_set both(cell_set a, cell_set b) {
    return (cell_set){_mm256_and_si256(a.low, b.low), _mm256_and_si256(a.high, b.high)};
}

AVX2_INLINE bool contains(cell_set whole, cell_set part) {
    return _mm256_testc_si256(whole.low, part.low) & _mm256_testc_si256(whole.high, part.high);
}

/* A funnel shift of each word: the 64 bits that start `offset` bits into `first` and go on into
 * `second`. */
AVX2_INLINE __m256i funnel(__m256i first, __m256i second, int32_t offset) {
    return _mm256_or_si256(_mm256_srlv_epi64(first, _mm256_set1_epi64x(offset)),
                           _mm256_sllv_epi64(second, _mm256_set1_epi64x(64 - offset)));
}

/* Moves each cell to the one whose number is `distance` higher, for a distance of up to 64. */
AVX2_INLINE cell_set forward(cell_set set, int32_t distance) {
    __m256i low = _mm256_permute4x64_epi64(set.low, _MM_SHUFFLE(2, 1, 0, 3));   /* words 3 0 1 2 */
    __m256i high = _mm256_permute4x64_epi64(set.high, _MM_SHUFFLE(2, 1, 0, 3)); /* 7 4 5 6 */
    __m256i before_low = _mm256_blend_epi32(low, _mm256_setzero_si256(), FIRST_WORD); /* - 0 1 2 */
    __m256i before_high = _mm256_blend_epi32(high, low, FIRST_WORD);                  /* 3 4 5 6 */
    return (cell_set){funnel(before_low, set.low, 64 - distance),
                      funnel(before_high, set.high, 64 - distance)};
}

/* As forward, to lower numbers. */
AVX2_INLINE cell_set backward(cell_set set, int32_t distance) {
    __m256i low = _mm256_permute4x64_epi64(set.low, _MM_SHUFFLE(0, 3, 2, 1));   /* words 1 2 3 0 */
    __m256i high = _mm256_permute4x64_epi64(set.high, _MM_SHUFFLE(0, 3, 2, 1)); /* 5 6 7 4 */
    __m256i after_low = _mm256_blend_epi32(low, high, LAST_WORD);               /* 1 2 3 4 */
    __m256i after_high = _mm256_blend_epi32(high, _mm256_setzero_si256(), LAST_WORD); /* 5 6 7 - */
    return (cell_set){funnel(set.low, after_low, distance), funnel(set.high, after_high, distance)};
}

/* Each word has its rows' starts in the same pattern, moved along. With 30 columns, they are bits
 * 0, 30 and 60 of word 0, and bits 26 and 56 of word 1. */
void msi_register_flood_init(msi_flood *flood) {
    int32_t cols = flood->grid.cols;
    uint64_t row_starts = 1;
    for (int32_t length = cols; length < 64; length *= 2) row_starts |= row_starts << length;
    int32_t drift = 64 % cols;
    int32_t first_start = 0;
    for (int word = 0; word < WORDS; word++) {
        flood->has_left[word] = ~(row_starts << first_start);
        first_start -= drift;
        if (first_start < 0) first_start += cols;
    }
}

/* The cells that are in the set or next to it, and some that are past the board's end. */
AVX2_INLINE cell_set dilate(cell_set set, int32_t cols, cell_set has_left) {
    cell_set to_right = both(forward(set, 1), has_left);
    cell_set to_left = backward(both(set, has_left), 1);
    cell_set wide = either(set, either(to_left, to_right));
    return either(wide, either(backward(wide, cols), forward(wide, cols)));
}

/* Writes a bit for each cell that has `code`, in the words that the grid reaches. */
AVX2_INLINE void read_cells(uint64_t words[WORDS], const uint8_t *grid, int32_t cells,
                            uint8_t code) {
    for (int32_t word = 0; word < WORDS; word++) {
        int32_t start = word * 64;
        if (start + 64 > cells) break;
        words[word] = msi_match_on(MSI_AVX2, grid + start, 64, code);
    }
    int32_t rest = cells % 64;
    if (rest == 0) return;
    /* The last word is read early, so that the read ends with the grid. */
    int32_t count = MSI_MIN(cells, 64);
    words[cells / 64] = msi_match_on(MSI_AVX2, grid + cells - count, count, code) >> (count - rest);
}

MSI_TARGET_AVX2 MSI_FLATTEN int32_t msi_register_flood_open(const msi_flood *flood,
                                                            msi_cascade *cascade) {
    const uint8_t *board = cascade->board;
    uint8_t *view = cascade->view;
    int32_t cols = flood->grid.cols;
    int32_t cells = flood->grid.rows * cols;

    uint64_t starts[WORDS] = {0}, zeros[WORDS] = {0}, hidden[WORDS] = {0};
    for (int i = 0; i < cascade->zero_count; i++)
        starts[cascade->zeros[i] / 64] |= MSI_BIT(cascade->zeros[i]);
    read_cells(zeros, board, cells, 0);
    read_cells(hidden, view, cells, MS_HIDDEN);

    cell_set has_left = load_set(flood->has_left);
    cell_set hidden_zeros = both(load_set(hidden), load_set(zeros));
    cell_set grown = load_set(starts);
    cell_set reached, around;
    do {
        reached = grown;
        around = dilate(reached, cols, has_left);
        grown = both(around, hidden_zeros);
    } while (!contains(reached, grown));

    uint64_t to_open[WORDS];
    store_set(to_open, both(around, load_set(hidden)));
    int32_t opened = 0;
    for (uint32_t rest = msi_nonzero_words(MSI_AVX2, to_open, WORDS); rest; rest &= rest - 1) {
        int32_t word = msi_lowest_bit(rest);
        msi_patch patch = {to_open[word], word};
        int32_t start = msi_patch_start(patch);
        msi_blend_on(MSI_AVX2, view + start, board + start, cells - start, patch.bits);
        opened += msi_bit_count(patch.bits);
        if (cascade->patches) *cascade->patches++ = patch;
    }
    return opened;
}
#endif
