/* The random stream of a (seed, index). Frozen: docs/rules.md describes every draw. */
#ifndef MS_RANDOM_H
#define MS_RANDOM_H

#include "platform.h"

#include <stdint.h>

#define MS_GOLDEN UINT64_C(0x9e3779b97f4a7c15)

/* SFC64. */
typedef struct {
    uint64_t a, b, c, counter;
} ms_random;

/* The finaliser of SplitMix64, a bijection. */
MS_INLINE uint64_t ms_mix(uint64_t z) {
    z = (z ^ z >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    z = (z ^ z >> 27) * UINT64_C(0x94d049bb133111eb);
    return z ^ z >> 31;
}

/* `a` and `b` determine both keys, so no two pairs of keys share a state. */
MS_INLINE ms_random ms_random_stream(uint64_t seed, uint64_t index) {
    uint64_t a = ms_mix(seed + MS_GOLDEN), b = ms_mix(a + index);
    return (ms_random){a, b, ms_mix(b + seed + MS_GOLDEN), 1};
}

MS_INLINE uint64_t ms_random_word(ms_random *random) {
    uint64_t word = random->a + random->b + random->counter++;
    random->a = random->b ^ random->b >> 11;
    random->b = random->c * 9;
    random->c = (random->c << 24 | random->c >> 40) + word;
    return word;
}

/* Lemire's test: refusing the lowest 2**32 mod bound remainders leaves every result as likely. */
MS_INLINE bool ms_is_biased(uint64_t product, uint32_t bound) {
    return MS_RARELY((uint32_t)product < bound) && (uint32_t)product < (0u - bound) % bound;
}

/* Two unbiased draws from the halves of one word. */
MS_INLINE void ms_random_pair(ms_random *random, uint32_t first_bound, uint32_t second_bound,
                              uint32_t drawn[2]) {
    uint64_t first, second;
    do {
        uint64_t word = ms_random_word(random);
        first = (word & UINT32_MAX) * first_bound;
        second = (word >> 32) * second_bound;
    } while (ms_is_biased(first, first_bound) || ms_is_biased(second, second_bound));
    drawn[0] = (uint32_t)(first >> 32);
    drawn[1] = (uint32_t)(second >> 32);
}

MS_INLINE int32_t ms_random_below(ms_random *random, int32_t bound) {
    uint32_t drawn[2];
    ms_random_pair(random, (uint32_t)bound, 1, drawn);
    return (int32_t)drawn[0];
}

#endif
