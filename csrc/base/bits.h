/* Bit tricks. A "word" is 64 consecutive cells as one bit each, whatever rows they lie in. */
#ifndef MSI_BITS_H
#define MSI_BITS_H

#include "platform.h"

#include <stdint.h>
#include <string.h>

#define MSI_BIT(position) ((uint64_t)1 << ((position) & 63))
#define MSI_EACH_BYTE UINT64_C(0x0101010101010101)

MSI_INLINE int32_t msi_word_count(int32_t cells) {
    return (cells + 63) / 64;
}

/* The lowest min(count, 64) bits. */
MSI_INLINE uint64_t msi_low_bits(int32_t count) {
    return count < 64 ? MSI_BIT(count) - 1 : UINT64_MAX;
}

/* For these two, `bits` must not be 0. */
MSI_INLINE int msi_lowest_bit(uint64_t bits) {
#if MSI_GNU
    return __builtin_ctzll(bits);
#elif defined(_WIN64)
    unsigned long position;
    _BitScanForward64(&position, bits);
    return (int)position;
#else
    unsigned long position;
    if (_BitScanForward(&position, (uint32_t)bits)) return (int)position;
    _BitScanForward(&position, (uint32_t)(bits >> 32));
    return (int)position + 32;
#endif
}

MSI_INLINE int msi_highest_bit(uint64_t bits) {
#if MSI_GNU
    return 63 - __builtin_clzll(bits);
#elif defined(_WIN64)
    unsigned long position;
    _BitScanReverse64(&position, bits);
    return (int)position;
#else
    unsigned long position;
    if (_BitScanReverse(&position, (uint32_t)(bits >> 32))) return (int)position + 32;
    _BitScanReverse(&position, (uint32_t)bits);
    return (int)position;
#endif
}

/* By hand, since baseline x86-64 has no such instruction and the builtin becomes a call. */
MSI_INLINE int msi_bit_count(uint64_t bits) {
    bits -= bits >> 1 & 0x55 * MSI_EACH_BYTE;
    bits = (bits & 0x33 * MSI_EACH_BYTE) + (bits >> 2 & 0x33 * MSI_EACH_BYTE);
    return (int)(((bits + (bits >> 4)) & 0x0f * MSI_EACH_BYTE) * MSI_EACH_BYTE >> 56);
}

/* The lowest eight bits, each as a byte of 0 or 1. */
MSI_INLINE uint64_t msi_spread_bits(uint64_t bits) {
    uint64_t spread = (bits & 0xff) * MSI_EACH_BYTE & UINT64_C(0x8040201008040201);
    return (spread + 0x7f * MSI_EACH_BYTE) >> 7 & MSI_EACH_BYTE;
}

#if MSI_X86
#    include <emmintrin.h>

enum { MSI_LANES = 16 };

MSI_INLINE uint64_t msi_match_lanes(const uint8_t *cells, uint8_t code) {
    __m128i loaded = _mm_loadu_si128((const __m128i *)cells);
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(loaded, _mm_set1_epi8((char)code)));
}

MSI_INLINE uint64_t msi_at_least_lanes(const uint8_t *cells, uint8_t code) {
    __m128i loaded = _mm_loadu_si128((const __m128i *)cells);
    __m128i raised = _mm_max_epu8(loaded, _mm_set1_epi8((char)code));
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(loaded, raised));
}

MSI_INLINE void msi_blend_lanes(uint8_t *to, const uint8_t *from, uint64_t bits) {
    __m128i lane_bit = _mm_set1_epi64x((long long)UINT64_C(0x8040201008040201));
    __m128i spread = _mm_cvtsi32_si128((int)(bits & 0xffff));
    spread = _mm_shufflelo_epi16(_mm_unpacklo_epi8(spread, spread), 0x50);
    spread = _mm_and_si128(_mm_unpacklo_epi32(spread, spread), lane_bit);
    __m128i old = _mm_loadu_si128((const __m128i *)to);
    __m128i change = _mm_xor_si128(old, _mm_loadu_si128((const __m128i *)from));
    change = _mm_and_si128(change, _mm_cmpeq_epi8(spread, lane_bit));
    _mm_storeu_si128((__m128i *)to, _mm_xor_si128(old, change));
}
#else
enum { MSI_LANES = 8 };

MSI_INLINE uint64_t msi_match_lanes(const uint8_t *cells, uint8_t code) {
    uint64_t loaded, low = 0x7f * MSI_EACH_BYTE;
    memcpy(&loaded, cells, 8);
    loaded ^= code * MSI_EACH_BYTE;
    return ~(((loaded & low) + low) | loaded | low) * UINT64_C(0x0002040810204081) >> 56;
}

MSI_INLINE uint64_t msi_at_least_lanes(const uint8_t *cells, uint8_t code) {
    uint64_t loaded, low = 0x7f * MSI_EACH_BYTE;
    memcpy(&loaded, cells, 8);
    uint64_t raised = (loaded & low) + (0x80u - code) * MSI_EACH_BYTE;
    return ((raised | loaded) & ~low) * UINT64_C(0x0002040810204081) >> 56;
}

MSI_INLINE void msi_blend_lanes(uint8_t *to, const uint8_t *from, uint64_t bits) {
    uint64_t old, fresh;
    memcpy(&old, to, 8);
    memcpy(&fresh, from, 8);
    old ^= (old ^ fresh) & msi_spread_bits(bits) * 0xff;
    memcpy(to, &old, 8);
}
#endif

/* A bit for each of the first min(count, 64) cells that equals `code`. */
MSI_INLINE uint64_t msi_match(const uint8_t *cells, int32_t count, uint8_t code) {
    uint64_t bits = 0;
    int i = 0;
    if (count >= 64) {
        for (; i < 64; i += MSI_LANES) bits |= msi_match_lanes(cells + i, code) << i;
        return bits;
    }
    for (; i + MSI_LANES <= count; i += MSI_LANES) bits |= msi_match_lanes(cells + i, code) << i;
    for (; i < count; i++) bits |= (uint64_t)(cells[i] == code) << i;
    return bits;
}

/* As msi_match, for the cells that have `code` or more. It must be below 128. */
MSI_INLINE uint64_t msi_match_at_least(const uint8_t *cells, int32_t count, uint8_t code) {
    uint64_t bits = 0;
    int i = 0;
    if (count >= 64) {
        for (; i < 64; i += MSI_LANES) bits |= msi_at_least_lanes(cells + i, code) << i;
        return bits;
    }
    for (; i + MSI_LANES <= count; i += MSI_LANES) bits |= msi_at_least_lanes(cells + i, code) << i;
    for (; i < count; i++) bits |= (uint64_t)(cells[i] >= code) << i;
    return bits;
}

/* Copies those of the first min(count, 64) cells whose bit is set. */
MSI_INLINE void msi_blend(uint8_t *to, const uint8_t *from, int32_t count, uint64_t bits) {
    int i = 0;
    if (count >= 64) {
        for (; i < 64; i += MSI_LANES) msi_blend_lanes(to + i, from + i, bits >> i);
        return;
    }
    for (; i + MSI_LANES <= count; i += MSI_LANES) msi_blend_lanes(to + i, from + i, bits >> i);
    for (; i < count; i++) to[i] = bits >> i & 1 ? from[i] : to[i];
}

#endif
