/* The random stream of a (seed, index). Frozen: docs/rules.md describes every draw. */
#ifndef MSI_RANDOM_H
#define MSI_RANDOM_H

#include "platform.h"

#include <stdint.h>

#define MSI_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* SFC64. */
typedef struct {
    uint64_t a, b, c, counter;
} msi_random;

/* The finaliser of SplitMix64, a bijection. */
MSI_INLINE uint64_t msi_mix(uint64_t z) {
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* `a` and `b` determine both keys, so no two pairs of keys share a state. */
MSI_INLINE msi_random msi_random_stream(uint64_t seed, uint64_t index) {
    uint64_t a = msi_mix(seed + MSI_GOLDEN), b = msi_mix(a + index);
    return (msi_random){a, b, msi_mix(b + seed + MSI_GOLDEN), 1};
}

MSI_INLINE uint64_t msi_random_word(msi_random *random) {
    uint64_t word = random->a + random->b + random->counter++;
    random->a = random->b ^ random->b >> 11;
    random->b = random->c * 9;
    random->c = (random->c << 24 | random->c >> 40) + word;
    return word;
}

/* Lemire's test: refusing the lowest 2**32 mod bound remainders leaves every result as likely. */
MSI_INLINE bool msi_is_biased(uint64_t product, uint32_t bound) {
    return MSI_RARELY((uint32_t)product < bound) && (uint32_t)product < (0u - bound) % bound;
}

/* Two unbiased draws from the halves of one word. */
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

MSI_INLINE int32_t msi_random_below(msi_random *random, int32_t bound) {
    uint32_t drawn[2];
    msi_random_pair(random, (uint32_t)bound, 1, drawn);
    return (int32_t)drawn[0];
}

#endif
