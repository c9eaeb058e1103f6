/* Cells as bits. A "word" is 64 consecutive cells as one bit each, whatever rows they lie in.
 *
 * The first cell is the lowest bit. Diagrams put it on the left, as on a board, so `<< 1` moves
 * cells to the right in them. */
#ifndef MSI_BITS_H
#define MSI_BITS_H

#include "platform.h"

#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MSI_BIT(position) ((uint64_t)1 << ((position) & 63))

/* A byte times this is that byte eight times over: 0x7f * MSI_EACH_BYTE is 0x7f7f7f7f7f7f7f7f. */
#define MSI_EACH_BYTE UINT64_C(0x0101010101010101)
#define MSI_TOP_OF_EACH_BYTE (0x80 * MSI_EACH_BYTE)
#define MSI_REST_OF_EACH_BYTE (0x7f * MSI_EACH_BYTE)

/* Bit 0 of byte 0, bit 1 of byte 1, and so on. */
#define MSI_BIT_K_OF_BYTE_K UINT64_C(0x8040201008040201)

/* The words that hold so many cells. */
MSI_INLINE int32_t msi_word_count(int32_t cells) {
    return (cells + 63) / 64;
}

/* The lowest min(count, 64) bits. */
MSI_INLINE uint64_t msi_low_bits(int32_t count) {
    return count < 64 ? MSI_BIT(count) - 1 : UINT64_MAX;
}

/* The bits that `bits << shift` pushes out of the word, placed as they enter the next word. It
 * shifts twice because a single shift by 64, for a `shift` of 0, is undefined. */
MSI_INLINE uint64_t msi_shifted_out(uint64_t bits, size_t shift) {
    return (bits >> 1) >> (63 - shift);
}

/* Adds 64 cells to an array of words, from cell `first` on. Both words must exist. */
MSI_INLINE void msi_add_bits_at(uint64_t *words, size_t first, uint64_t bits) {
    words[first / 64] |= bits << (first % 64);
    words[first / 64 + 1] |= msi_shifted_out(bits, first % 64);
}

/* The positions of the lowest and the highest bit that is set. `bits` must not be 0. */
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

/* Population count by sideways addition: neighbouring fields are added, and double in width.
 *
 *     bits      1 1  0 1  0 0  1 0
 *     pairs      2    1    0    1
 *     nibbles       3         1
 *     bytes              4
 *
 * Baseline x86-64 has no instruction for this, so the compiler's builtin would become a call. */
MSI_INLINE int msi_bit_count(uint64_t bits) {
    const uint64_t every_other_bit = 0x55 * MSI_EACH_BYTE;
    const uint64_t every_other_pair = 0x33 * MSI_EACH_BYTE;
    const uint64_t every_other_nibble = 0x0f * MSI_EACH_BYTE;
    uint64_t pairs = bits - ((bits >> 1) & every_other_bit);
    uint64_t nibbles = (pairs & every_other_pair) + ((pairs >> 2) & every_other_pair);
    uint64_t bytes = (nibbles + (nibbles >> 4)) & every_other_nibble;
    return (int)((bytes * MSI_EACH_BYTE) >> 56); /* the product's top byte sums all eight */
}

/* The lowest eight bits, each as a byte of 0 or 1, by broadcast and mask. For the bits 0x05:
 *
 *     copies    05 05 05 05 05 05 05 05
 *     own_bit   01 00 04 00 00 00 00 00
 *     carried   80 7f 83 7f 7f 7f 7f 7f     only a byte that is not 0 carries into its top bit
 *     result    01 00 01 00 00 00 00 00
 */
MSI_INLINE uint64_t msi_spread_bits(uint64_t bits) {
    uint64_t copies = (bits & 0xff) * MSI_EACH_BYTE;
    uint64_t own_bit = copies & MSI_BIT_K_OF_BYTE_K;
    uint64_t carried = own_bit + MSI_REST_OF_EACH_BYTE;
    return (carried >> 7) & MSI_EACH_BYTE;
}

/* The functions named msi_..._lanes do the work of msi_match, msi_match_at_least and msi_blend for
 * exactly MSI_LANES cells: in an SSE2 register, or else as the eight bytes of an integer. */
#if MSI_X86
#    include <emmintrin.h>

enum { MSI_LANES = 16 };

MSI_INLINE uint64_t msi_match_lanes(const uint8_t *cells, uint8_t code) {
    __m128i loaded = _mm_loadu_si128((const __m128i *)cells);
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(loaded, _mm_set1_epi8((char)code)));
}

/* SSE2 cannot order unsigned bytes, so this asks whether max(cell, code) is the cell. */
MSI_INLINE uint64_t msi_at_least_lanes(const uint8_t *cells, uint8_t code) {
    __m128i loaded = _mm_loadu_si128((const __m128i *)cells);
    __m128i raised = _mm_max_epu8(loaded, _mm_set1_epi8((char)code));
    return (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(loaded, raised));
}

/* All ones in each byte whose bit is set: broadcast and mask, as in msi_spread_bits. In the
 * comments, A is the low byte of `bits` and B the next. */
MSI_INLINE __m128i msi_byte_mask_sse2(uint64_t bits) {
    __m128i copies = _mm_cvtsi32_si128((int)(bits & 0xffff));      /* AB */
    copies = _mm_unpacklo_epi8(copies, copies);                    /* AABB */
    copies = _mm_shufflelo_epi16(copies, _MM_SHUFFLE(1, 1, 0, 0)); /* AAAABBBB */
    copies = _mm_unpacklo_epi32(copies, copies);                   /* AAAAAAAABBBBBBBB */
    __m128i own_bit = _mm_set1_epi64x((long long)MSI_BIT_K_OF_BYTE_K);
    return _mm_cmpeq_epi8(_mm_and_si128(copies, own_bit), own_bit);
}

MSI_INLINE void msi_blend_lanes(uint8_t *to, const uint8_t *from, uint64_t bits) {
    __m128i mask = msi_byte_mask_sse2(bits);
    __m128i old = _mm_loadu_si128((const __m128i *)to);
    __m128i change = _mm_xor_si128(old, _mm_loadu_si128((const __m128i *)from));
    _mm_storeu_si128((__m128i *)to, _mm_xor_si128(old, _mm_and_si128(change, mask)));
}
#else
enum { MSI_LANES = 8 };

/* The top bit of each byte, as eight bits: SSE2's movemask, by multiplication. The factor has every
 * seventh bit set, so it moves the top bit of byte k, bit 8k + 7, up by 7(7 - k) to bit 56 + k. */
MSI_INLINE uint64_t msi_gather_top_bits(uint64_t bytes) {
    const uint64_t every_seventh_bit = UINT64_C(0x0002040810204081);
    return ((bytes & MSI_TOP_OF_EACH_BYTE) * every_seventh_bit) >> 56;
}

/* The zero-byte test: adding 0x7f to a byte's low seven bits sets its top bit unless they are 0. */
MSI_INLINE uint64_t msi_match_lanes(const uint8_t *cells, uint8_t code) {
    uint64_t loaded;
    memcpy(&loaded, cells, sizeof loaded);
    uint64_t difference = loaded ^ (code * MSI_EACH_BYTE);
    uint64_t carried = (difference & MSI_REST_OF_EACH_BYTE) + MSI_REST_OF_EACH_BYTE;
    return msi_gather_top_bits(~(carried | difference));
}

/* Adding 0x80 - code to a byte's low seven bits sets its top bit if they are `code` or more. */
MSI_INLINE uint64_t msi_at_least_lanes(const uint8_t *cells, uint8_t code) {
    uint64_t loaded;
    memcpy(&loaded, cells, sizeof loaded);
    uint64_t carried = (loaded & MSI_REST_OF_EACH_BYTE) + (0x80u - code) * MSI_EACH_BYTE;
    return msi_gather_top_bits(carried | loaded);
}

MSI_INLINE void msi_blend_lanes(uint8_t *to, const uint8_t *from, uint64_t bits) {
    uint64_t old, fresh;
    memcpy(&old, to, sizeof old);
    memcpy(&fresh, from, sizeof fresh);
    uint64_t mask = msi_spread_bits(bits) * 0xff;
    uint64_t blended = old ^ ((old ^ fresh) & mask);
    memcpy(to, &blended, sizeof blended);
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

/* As msi_match, for the cells that have `code` or more. `code` must be below 128. */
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
    for (; i < count; i++) to[i] = ((bits >> i) & 1) ? from[i] : to[i];
}

#endif
