/* The random stream of a (seed, index). Frozen: docs/draws.md describes every draw. */
#ifndef MSI_RANDOM_H
#define MSI_RANDOM_H

#include "platform.h"

#include <stdint.h>

/* 2**64 divided by the golden ratio: the increment of SplitMix64. */
#define MSI_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* The state of SFC64, the "small fast chaotic" generator. Its shifts are named here for the vector
 * copy in board/draws.c. */
typedef struct {
    uint64_t a, b, c, counter;
} msi_random;

enum { MSI_SFC_RIGHT_SHIFT = 11, MSI_SFC_LEFT_SHIFT = 3, MSI_SFC_ROTATION = 24 };

/* The finaliser of SplitMix64, a bijection. */
MSI_INLINE uint64_t msi_mix(uint64_t z) {
    z = (z ^ (z >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94d049bb133111eb);
    return z ^ (z >> 31);
}

/* The seed can be recovered from `a`, and then the index from `b`, so no two streams start from
 * the same state. */
MSI_INLINE msi_random msi_random_stream(uint64_t seed, uint64_t index) {
    uint64_t a = msi_mix(seed + MSI_GOLDEN);
    uint64_t b = msi_mix(a + index);
    uint64_t c = msi_mix(b + seed + MSI_GOLDEN);
    return (msi_random){.a = a, .b = b, .c = c, .counter = 1};
}

MSI_INLINE uint64_t msi_random_word(msi_random *random) {
    uint64_t b = random->b;
    uint64_t c = random->c;
    uint64_t word = random->a + b + random->counter;
    uint64_t rotated = (c << MSI_SFC_ROTATION) | (c >> (64 - MSI_SFC_ROTATION));
    random->counter++;
    random->a = b ^ (b >> MSI_SFC_RIGHT_SHIFT);
    random->b = c + (c << MSI_SFC_LEFT_SHIFT);
    random->c = rotated + word;
    return word;
}

/* Lemire's method draws a number below `bound` as the high half of (32 random bits) * bound. Some
 * results would come slightly more often than others, so a product is refused if its low half is
 * below 2**32 mod bound. The first test nearly always spares that division. */
MSI_INLINE bool msi_is_biased(uint64_t product, uint32_t bound) {
    uint32_t low_half = (uint32_t)product;
    return MSI_RARELY(low_half < bound) && low_half < (0u - bound) % bound;
}

/* Draws a number below each bound, from the two halves of one word. */
MSI_INLINE void msi_random_pair(msi_random *random, uint32_t first_bound, uint32_t second_bound,
                                uint32_t drawn[2]) {
    uint64_t first, second;
    do {
        uint64_t word = msi_random_word(random);
        first = (word & UINT32_MAX) * first_bound;
        second = (word >> 32) * second_bound;
    } while (msi_is_biased(first, first_bound) || msi_is_biased(second, second_bound));
    drawn[0] = (uint32_t)(first >> 32);
    drawn[1] = (uint32_t)(second >> 32);
}

/* A single draw uses up a whole word. */
MSI_INLINE int32_t msi_random_below(msi_random *random, int32_t bound) {
    uint32_t drawn[2];
    msi_random_pair(random, (uint32_t)bound, 1, drawn);
    return (int32_t)drawn[0];
}

#endif
