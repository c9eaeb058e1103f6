/* Cells into bits and back, at a kernel's tier. Only kernels include this, as it is slow to
 * compile. */
#ifndef MSI_VECTORS_H
#define MSI_VECTORS_H

#include "bits.h"
#include "cpu.h"

enum { MSI_VECTOR = 32 }; /* the cells in an AVX2 register */

#if MSI_X86
#    include <immintrin.h>

/* The AVX2 functions are not MSI_INLINE. Forcing one into the portable copy of a kernel would not
 * compile, even in a branch that is never taken. */
MSI_TARGET_AVX2 static inline uint64_t msi_match_avx2(const uint8_t *cells, uint8_t code) {
    __m256i loaded = _mm256_loadu_si256((const __m256i *)cells);
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(loaded, _mm256_set1_epi8((char)code)));
}

/* All ones in each byte whose bit is set: broadcast and mask, as in msi_spread_bits. The shuffle
 * turns the four low bytes of `bits`, ABCD, into AAAAAAAA BBBBBBBB CCCCCCCC DDDDDDDD. */
MSI_TARGET_AVX2 static inline __m256i msi_byte_mask_avx2(uint64_t bits) {
    long long each = (long long)MSI_EACH_BYTE;
    __m256i source_byte = _mm256_setr_epi64x(0, each, 2 * each, 3 * each);
    __m256i copies = _mm256_shuffle_epi8(_mm256_set1_epi32((int)(uint32_t)bits), source_byte);
    __m256i own_bit = _mm256_set1_epi64x((long long)MSI_BIT_K_OF_BYTE_K);
    return _mm256_cmpeq_epi8(_mm256_and_si256(copies, own_bit), own_bit);
}

MSI_TARGET_AVX2 static inline void msi_blend_avx2(uint8_t *to, const uint8_t *from, uint64_t bits) {
    __m256i old = _mm256_loadu_si256((const __m256i *)to);
    __m256i fresh = _mm256_loadu_si256((const __m256i *)from);
    _mm256_storeu_si256((__m256i *)to, _mm256_blendv_epi8(old, fresh, msi_byte_mask_avx2(bits)));
}

MSI_TARGET_AVX2 static inline void msi_unpack_avx2(uint8_t *to, uint64_t bits, uint8_t set,
                                                   uint8_t clear) {
    __m256i cells = _mm256_blendv_epi8(_mm256_set1_epi8((char)clear), _mm256_set1_epi8((char)set),
                                       msi_byte_mask_avx2(bits));
    _mm256_storeu_si256((__m256i *)to, cells);
}

/* A bit for each of four words that is 0. */
MSI_TARGET_AVX2 static inline unsigned msi_zero_words_avx2(const uint64_t *words) {
    __m256i zero =
        _mm256_cmpeq_epi64(_mm256_loadu_si256((const __m256i *)words), _mm256_setzero_si256());
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(zero));
}
#endif

/* A bit for each word that is not 0, among `count` words: a multiple of 4, up to 32. */
MSI_INLINE uint32_t msi_nonzero_words(msi_tier tier, const uint64_t *words, int count) {
    uint32_t zero = 0;
    int i = 0;
#if MSI_X86
    if (tier == MSI_AVX2)
        for (; i < count; i += 4) zero |= msi_zero_words_avx2(words + i) << i;
#endif
    (void)tier;
    for (; i < count; i++) zero |= (uint32_t)(words[i] == 0) << i;
    return zero ^ (uint32_t)msi_low_bits(count);
}

/* As msi_match, for exactly MSI_VECTOR cells. */
MSI_INLINE uint64_t msi_match_vector(msi_tier tier, const uint8_t *cells, uint8_t code) {
#if MSI_X86
    if (tier == MSI_AVX2) return msi_match_avx2(cells, code);
#endif
    (void)tier;
    return msi_match(cells, MSI_VECTOR, code);
}

/* As msi_match. The second vector is moved back to end at the last cell, so the two may overlap:
 * 40 cells are read as 0 to 31 and 8 to 39. */
MSI_INLINE uint64_t msi_match_on(msi_tier tier, const uint8_t *cells, int32_t count, uint8_t code) {
    if (count < MSI_VECTOR) return msi_match(cells, count, code);
    int32_t second = MSI_MIN(count, 64) - MSI_VECTOR;
    uint64_t first_bits = msi_match_vector(tier, cells, code);
    uint64_t second_bits = msi_match_vector(tier, cells + second, code);
    return first_bits | (second_bits << second);
}

/* As msi_blend, with two vectors that may overlap as in msi_match_on. */
MSI_INLINE void msi_blend_on(msi_tier tier, uint8_t *to, const uint8_t *from, int32_t count,
                             uint64_t bits) {
#if MSI_X86
    if (tier == MSI_AVX2 && count >= MSI_VECTOR) {
        int32_t second = MSI_MIN(count, 64) - MSI_VECTOR;
        msi_blend_avx2(to, from, bits);
        msi_blend_avx2(to + second, from + second, bits >> second);
        return;
    }
#endif
    (void)tier;
    msi_blend(to, from, count, bits);
}

/* Writes the first min(count, 64) cells: `set` where the bit is, and `clear` elsewhere. */
MSI_INLINE void msi_unpack_on(msi_tier tier, uint8_t *to, int32_t count, uint64_t bits, uint8_t set,
                              uint8_t clear) {
#if MSI_X86
    if (tier == MSI_AVX2 && count >= 64) {
        msi_unpack_avx2(to, bits, set, clear);
        msi_unpack_avx2(to + MSI_VECTOR, bits >> MSI_VECTOR, set, clear);
        return;
    }
#endif
    (void)tier;
    int i = 0;
    for (; i + 8 <= MSI_MIN(count, 64); i += 8) {
        uint64_t clear_to_set = msi_spread_bits(bits >> i) * (set ^ clear);
        uint64_t cells = (clear * MSI_EACH_BYTE) ^ clear_to_set;
        memcpy(to + i, &cells, sizeof cells);
    }
    for (; i < MSI_MIN(count, 64); i++) to[i] = ((bits >> i) & 1) ? set : clear;
}

#endif
