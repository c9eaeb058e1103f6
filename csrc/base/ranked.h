/* A set of numbers from 0 up, whose k-th member can be found quickly. */
#ifndef MSI_RANKED_H
#define MSI_RANKED_H

#include "bits.h"

/* The set is a bit for each number. It also counts the members of each block of words, so that a
 * search can skip whole blocks. */
enum { MSI_RANKED_BLOCK_WORDS = 64, MSI_RANKED_BLOCK = MSI_RANKED_BLOCK_WORDS * 64 };

typedef struct {
    uint64_t *words;
    uint64_t *block_sizes;
    int32_t size;
} msi_ranked;

/* The words that a set of numbers below `limit` needs. */
MSI_INLINE size_t msi_ranked_words(int32_t limit) {
    return (size_t)(msi_word_count(limit) + limit / MSI_RANKED_BLOCK + 1);
}

MSI_INLINE msi_ranked msi_ranked_empty(uint64_t *memory, int32_t limit) {
    memset(memory, 0, msi_ranked_words(limit) * sizeof *memory);
    return (msi_ranked){memory, memory + msi_word_count(limit), 0};
}

MSI_INLINE bool msi_ranked_has(const msi_ranked *set, int32_t number) {
    return set->words[(uint32_t)number / 64] & MSI_BIT(number);
}

/* Adds the number if `member`, and otherwise removes it. */
MSI_INLINE void msi_ranked_put(msi_ranked *set, int32_t number, bool member) {
    int change = member - msi_ranked_has(set, number); /* -1, 0 or 1 */
    set->words[(uint32_t)number / 64] ^= change ? MSI_BIT(number) : 0;
    set->block_sizes[(uint32_t)number / MSI_RANKED_BLOCK] += (uint64_t)change;
    set->size += change;
}

/* The member that has `rank` smaller members. `rank` must be below the size. It skips blocks, then
 * words, then bits. */
MSI_INLINE int32_t msi_ranked_at(const msi_ranked *set, int32_t rank) {
    int32_t word = 0;
    for (const uint64_t *block_size = set->block_sizes; (uint64_t)rank >= *block_size;
         block_size++) {
        rank -= (int32_t)*block_size;
        word += MSI_RANKED_BLOCK_WORDS;
    }
    while (rank >= msi_bit_count(set->words[word])) {
        rank -= msi_bit_count(set->words[word]);
        word++;
    }
    uint64_t bits = set->words[word];
    for (; rank != 0; rank--) bits &= bits - 1; /* drops the lowest bit */
    return word * 64 + msi_lowest_bit(bits);
}

/* Writes all the members, in ascending order. */
MSI_INLINE void msi_ranked_list(const msi_ranked *set, int32_t *members) {
    int32_t count = 0;
    for (int32_t word = 0; count < set->size; word++) {
        while (word % MSI_RANKED_BLOCK_WORDS == 0 &&
               set->block_sizes[word / MSI_RANKED_BLOCK_WORDS] == 0)
            word += MSI_RANKED_BLOCK_WORDS;
        for (uint64_t bits = set->words[word]; bits; bits &= bits - 1)
            members[count++] = word * 64 + msi_lowest_bit(bits);
    }
}

#endif
