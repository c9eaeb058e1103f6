/* Eight decks are shuffled at once. Their random streams run side by side, in two AVX2 vectors of
 * four 64-bit lanes each. Every lane gives exactly the numbers that msi_random_pair would give for
 * its stream. */
#include "draws.h"

#include "../base/cpu.h"

#if MSI_X86
#    include <immintrin.h>
#    include <string.h>

enum { VECTOR_LANES = 4, VECTORS = MSI_DRAW_LANES / VECTOR_LANES };

/* One field of four streams, as a vector. */
#    define EACH_LANE(streams, field)                                                              \
        _mm256_setr_epi64x((long long)(streams)[0].field, (long long)(streams)[1].field,           \
                           (long long)(streams)[2].field, (long long)(streams)[3].field)

/* The streams advance together, so they share one counter, which is kept apart. */
typedef struct {
    __m256i a, b, c;
} four_streams;

/* The same, as memory that can be read lane by lane. */
typedef struct {
    uint64_t a[VECTOR_LANES], b[VECTOR_LANES], c[VECTOR_LANES];
} four_states;

/* msi_random_word, for four streams. */
MSI_TARGET_AVX2 MSI_INLINE __m256i next_words(four_streams *four, __m256i counter) {
    __m256i b = four->b;
    __m256i c = four->c;
    __m256i words = _mm256_add_epi64(_mm256_add_epi64(four->a, counter), b);
    __m256i rotated = _mm256_or_si256(_mm256_slli_epi64(c, MSI_SFC_ROTATION),
                                      _mm256_srli_epi64(c, 64 - MSI_SFC_ROTATION));
    four->a = _mm256_xor_si256(b, _mm256_srli_epi64(b, MSI_SFC_RIGHT_SHIFT));
    four->b = _mm256_add_epi64(c, _mm256_slli_epi64(c, MSI_SFC_LEFT_SHIFT));
    four->c = _mm256_add_epi64(rotated, words);
    return words;
}

/* A draw is the high half of its product. This gathers the draws of four lanes for two picks, A and
 * B, as the 32-bit numbers A0 A1 B0 B1 A2 A3 B2 B3. */
MSI_TARGET_AVX2 MSI_INLINE __m256i high_halves(__m256i first, __m256i second) {
    __m256 odd_halves = _mm256_shuffle_ps(_mm256_castsi256_ps(first), _mm256_castsi256_ps(second),
                                          _MM_SHUFFLE(3, 1, 3, 1));
    return _mm256_castps_si256(odd_halves);
}

/* Narrows the draws of all eight lanes to 16 bits, and sorts them by pick, two draws at a time:
 *
 *     packed   A0A1 B0B1 A4A5 B4B5 A2A3 B2B3 A6A7 B6B7
 *     result   A0A1 A2A3 A4A5 A6A7 B0B1 B2B3 B4B5 B6B7
 */
MSI_TARGET_AVX2 MSI_INLINE __m256i sort_by_pick(const __m256i drawn[VECTORS]) {
    __m256i packed = _mm256_packus_epi32(drawn[0], drawn[1]);
    return _mm256_permutevar8x32_epi32(packed, _mm256_setr_epi32(0, 4, 2, 6, 1, 5, 3, 7));
}

/* The streams, and what their next draws need. */
typedef struct {
    four_streams fours[VECTORS];
    __m256i counter;
    __m256i bound; /* of the last draw */
    __m256i least; /* of all products so far; only the low half of each lane is used */
} eight_streams;

/* Draws for the next two cards of every lane, by Lemire's method. */
MSI_TARGET_AVX2 MSI_INLINE __m256i draw_two(eight_streams *eight) {
    const __m256i one = _mm256_set1_epi64x(1);
    __m256i first_bound = _mm256_add_epi64(eight->bound, one);
    __m256i second_bound = _mm256_add_epi64(first_bound, one);
    __m256i drawn[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        __m256i words = next_words(&eight->fours[v], eight->counter);
        __m256i first = _mm256_mul_epu32(words, first_bound);
        __m256i second = _mm256_mul_epu32(_mm256_srli_epi64(words, 32), second_bound);
        eight->least = _mm256_min_epu32(eight->least, _mm256_min_epu32(first, second));
        drawn[v] = high_halves(first, second);
    }
    eight->counter = _mm256_add_epi64(eight->counter, one);
    eight->bound = second_bound;
    return sort_by_pick(drawn);
}

/* One card of the shuffle (place.c) as Floyd's sampling algorithm, which makes one write where a
 * swap makes two: choose the drawn card, or the card in hand if the drawn one is chosen already.
 * All the decks are read before any is written, so that no read has to wait for a write. */
MSI_INLINE void choose(size_t card, const uint16_t drawn[MSI_DRAW_LANES], uint8_t *decks) {
    size_t picked[MSI_DRAW_LANES];
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++) {
        size_t other = drawn[lane];
        size_t is_taken = decks[lane * MSI_BAND_WINDOW + other] & 1;
        /* `is_taken ? card : other`, which as a branch would often be mispredicted. */
        picked[lane] = MSI_MAX(other, card * is_taken);
    }
    for (size_t lane = 0; lane < MSI_DRAW_LANES; lane++)
        decks[lane * MSI_BAND_WINDOW + picked[lane]] = MSI_DECK_MINE;
}

/* Software pipelining: the vector units draw for later cards while the scalar units choose.
 *
 *     draw for cards   0 1   2 3   4 5   6 7
 *     choose cards                 0 1   2 3   4 5 6 7
 */
MSI_TARGET_AVX2 MSI_INLINE void draw_and_choose(eight_streams *eight, size_t cells, size_t picks,
                                                uint16_t (*drawn)[MSI_DRAW_LANES], uint8_t *decks) {
    enum { AHEAD = 4 };
    size_t first_card = cells - picks;
    size_t pick = 0;
    for (; pick < MSI_MIN(picks, AHEAD); pick += 2)
        _mm256_storeu_si256((__m256i *)drawn[pick], draw_two(eight));
    size_t chosen = 0;
    for (; pick < picks; pick += 2, chosen += 2) {
        _mm256_storeu_si256((__m256i *)drawn[pick], draw_two(eight));
        choose(first_card + chosen, drawn[chosen], decks);
        choose(first_card + chosen + 1, drawn[chosen + 1], decks);
    }
    for (; chosen < picks; chosen++) choose(first_card + chosen, drawn[chosen], decks);
}

/* One lane cannot repeat a biased draw while the others go on. So this only tracks the least low
 * half of any product, and returns false at the end if msi_is_biased might have refused that. */
MSI_TARGET_AVX2 bool msi_shuffle_lanes(int32_t cells, int32_t picks, msi_draws *draws,
                                       uint8_t *decks) {
    eight_streams eight;
    for (int v = 0; v < VECTORS; v++) {
        const msi_random *four = draws->streams + VECTOR_LANES * v;
        eight.fours[v] = (four_streams){EACH_LANE(four, a), EACH_LANE(four, b), EACH_LANE(four, c)};
    }
    eight.counter = _mm256_set1_epi64x(1);
    eight.bound = _mm256_set1_epi64x(cells - picks);
    eight.least = _mm256_set1_epi32(-1);
    draw_and_choose(&eight, (size_t)cells, (size_t)picks, draws->drawn, decks);

    uint64_t least_by_lane[VECTOR_LANES];
    memcpy(least_by_lane, &eight.least, sizeof least_by_lane);
    for (int i = 0; i < VECTOR_LANES; i++)
        if ((uint32_t)least_by_lane[i] < (uint32_t)cells) return false;

    four_states states[VECTORS];
    memcpy(states, eight.fours, sizeof states);
    uint64_t words_used = (uint64_t)(picks + 1) / 2;
    for (int lane = 0; lane < MSI_DRAW_LANES; lane++) {
        const four_states *state = &states[lane / VECTOR_LANES];
        int i = lane % VECTOR_LANES;
        draws->streams[lane] = (msi_random){state->a[i], state->b[i], state->c[i], 1 + words_used};
    }
    return true;
}

bool msi_has_lanes(void) {
    return msi_cpu_tier() == MSI_AVX2;
}
#else
bool msi_has_lanes(void) {
    return false;
}

bool msi_shuffle_lanes(int32_t cells, int32_t picks, msi_draws *draws, uint8_t *decks) {
    (void)cells;
    (void)picks;
    (void)draws;
    (void)decks;
    return false;
}
#endif
