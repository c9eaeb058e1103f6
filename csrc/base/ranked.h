/* A set of numbers from 0 up, whose k-th member can be found quickly. */
#ifndef MS_RANKED_H
#define MS_RANKED_H

#include "bits.h"

enum { MS_RANKED_BLOCK = 64 * 64 };

typedef struct {
    uint64_t *words, *block_sizes;
    int32_t size;
} ms_ranked;

/* The words that a set of numbers below `limit` needs. */
MS_INLINE size_t ms_ranked_words(int32_t limit) {
    return (size_t)(ms_word_count(limit) + limit / MS_RANKED_BLOCK + 1);
}

MS_INLINE ms_ranked ms_ranked_empty(uint64_t *memory, int32_t limit) {
    memset(memory, 0, ms_ranked_words(limit) * sizeof *memory);
    return (ms_ranked){memory, memory + ms_word_count(limit), 0};
}

MS_INLINE bool ms_ranked_has(const ms_ranked *set, int32_t number) {
    return set->words[(uint32_t)number / 64] & MS_BIT(number);
}

MS_INLINE void ms_ranked_put(ms_ranked *set, int32_t number, bool member) {
    int change = member - ms_ranked_has(set, number);
    set->words[(uint32_t)number / 64] ^= change ? MS_BIT(number) : 0;
    set->block_sizes[(uint32_t)number / MS_RANKED_BLOCK] += (uint64_t)change;
    set->size += change;
}

/* `rank` counts from 0, and must be below the size. */
MS_INLINE int32_t ms_ranked_at(const ms_ranked *set, int32_t rank) {
    int32_t word = 0;
    for (const uint64_t *size = set->block_sizes; (uint64_t)rank >= *size; word += 64)
        rank -= (int32_t)*size++;
    for (; rank >= ms_bit_count(set->words[word]); word++) rank -= ms_bit_count(set->words[word]);
    uint64_t bits = set->words[word];
    while (rank--) bits &= bits - 1;
    return word * 64 + ms_lowest_bit(bits);
}

/* Writes all the members, in ascending order. */
MS_INLINE void ms_ranked_list(const ms_ranked *set, int32_t *members) {
    for (int32_t word = 0, count = 0; count < set->size; word++) {
        while (word % 64 == 0 && !set->block_sizes[word / 64]) word += 64;
        for (uint64_t bits = set->words[word]; bits; bits &= bits - 1)
            members[count++] = word * 64 + ms_lowest_bit(bits);
    }
}

#endif
