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

/* Draws for the next two cards of every lane, by Lemire's method. A lane's own bounds lie `lags`
 * below the shared ones. NULL is no lag. */
MSI_TARGET_AVX2 MSI_INLINE __m256i draw_two(eight_streams *eight, const __m256i *lags) {
    const __m256i one = _mm256_set1_epi64x(1);
    __m256i first_bound = _mm256_add_epi64(eight->bound, one);
    __m256i second_bound = _mm256_add_epi64(first_bound, one);
    __m256i drawn[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        __m256i words = next_words(&eight->fours[v], eight->counter);
        __m256i lag = lags ? lags[v] : _mm256_setzero_si256();
        __m256i high_words = _mm256_srli_epi64(words, 32);
        __m256i first = _mm256_mul_epu32(words, _mm256_sub_epi64(first_bound, lag));
        __m256i second = _mm256_mul_epu32(high_words, _mm256_sub_epi64(second_bound, lag));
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
        _mm256_storeu_si256((__m256i *)drawn[pick], draw_two(eight, NULL));
    size_t chosen = 0;
    for (; pick < picks; pick += 2, chosen += 2) {
        _mm256_storeu_si256((__m256i *)drawn[pick], draw_two(eight, NULL));
        choose(first_card + chosen, drawn[chosen], decks);
        choose(first_card + chosen + 1, drawn[chosen + 1], decks);
    }
    for (; chosen < picks; chosen++) choose(first_card + chosen, drawn[chosen], decks);
}

MSI_TARGET_AVX2 MSI_INLINE void load_streams(eight_streams *eight, const msi_random *streams,
                                             int32_t bound) {
    for (int v = 0; v < VECTORS; v++) {
        const msi_random *four = streams + VECTOR_LANES * v;
        eight->fours[v] =
            (four_streams){EACH_LANE(four, a), EACH_LANE(four, b), EACH_LANE(four, c)};
    }
    eight->counter = _mm256_set1_epi64x(1);
    eight->bound = _mm256_set1_epi64x(bound);
    eight->least = _mm256_set1_epi32(-1);
}

/* One lane cannot repeat a biased draw while the others go on. So the draws only track the least
 * low half of any product, and this says at the end whether msi_is_biased might have refused it. */
MSI_TARGET_AVX2 MSI_INLINE bool may_be_biased(const eight_streams *eight, int32_t cells) {
    uint64_t least_by_lane[VECTOR_LANES];
    memcpy(least_by_lane, &eight->least, sizeof least_by_lane);
    for (int i = 0; i < VECTOR_LANES; i++)
        if ((uint32_t)least_by_lane[i] < (uint32_t)cells) return true;
    return false;
}

/* A lane's stream, once it has drawn for `picks` cards. */
MSI_INLINE msi_random stream_of(const four_states states[VECTORS], int lane, int32_t picks) {
    const four_states *state = &states[lane / VECTOR_LANES];
    int i = lane % VECTOR_LANES;
    uint64_t words_used = (uint64_t)(picks + 1) / 2;
    return (msi_random){state->a[i], state->b[i], state->c[i], 1 + words_used};
}

MSI_TARGET_AVX2 bool msi_shuffle_lanes(int32_t cells, int32_t picks, msi_draws *draws,
                                       uint8_t *decks) {
    eight_streams eight;
    load_streams(&eight, draws->streams, cells - picks);
    draw_and_choose(&eight, (size_t)cells, (size_t)picks, draws->drawn, decks);
    if (may_be_biased(&eight, cells)) return false;

    four_states states[VECTORS];
    memcpy(states, eight.fours, sizeof states);
    for (int lane = 0; lane < MSI_DRAW_LANES; lane++)
        draws->streams[lane] = stream_of(states, lane, picks);
    return true;
}

/* Copies the streams of the lanes in which `wanted` is all ones. */
MSI_TARGET_AVX2 MSI_INLINE void copy_lanes(four_streams *to, const four_streams *from,
                                           __m256i wanted) {
    to->a = _mm256_blendv_epi8(to->a, from->a, wanted);
    to->b = _mm256_blendv_epi8(to->b, from->b, wanted);
    to->c = _mm256_blendv_epi8(to->c, from->c, wanted);
}

/* Every lane draws until the longest is done. Each stream is kept as its own last pick left it.
 *
 *     picks   draws for cards (of 10)
 *       6     4 5        6 7   8 9 (kept)
 *       2     8 9 (kept) - -   - -
 */
MSI_TARGET_AVX2 bool msi_draw_lanes(int32_t cells, const int32_t picks[MSI_DRAW_LANES],
                                    msi_draws *draws) {
    int32_t most_picks = 0;
    for (int lane = 0; lane < MSI_DRAW_LANES; lane++) most_picks = MSI_MAX(most_picks, picks[lane]);
    eight_streams eight;
    load_streams(&eight, draws->streams, cells);
    __m256i lane_picks[VECTORS];
    four_streams kept[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        const int32_t *four = picks + VECTOR_LANES * v;
        lane_picks[v] = _mm256_setr_epi64x(four[0], four[1], four[2], four[3]);
        kept[v] = eight.fours[v];
    }
    for (int32_t pick = 0; pick < most_picks; pick += 2) {
        _mm256_storeu_si256((__m256i *)draws->drawn[pick], draw_two(&eight, lane_picks));
        for (int v = 0; v < VECTORS; v++) {
            __m256i needed_it = _mm256_cmpgt_epi64(lane_picks[v], _mm256_set1_epi64x(pick));
            copy_lanes(&kept[v], &eight.fours[v], needed_it);
        }
    }
    if (may_be_biased(&eight, cells)) return false;

    four_states states[VECTORS];
    memcpy(states, kept, sizeof states);
    for (int lane = 0; lane < MSI_DRAW_LANES; lane++)
        draws->streams[lane] = stream_of(states, lane, picks[lane]);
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

bool msi_draw_lanes(int32_t cells, const int32_t picks[MSI_DRAW_LANES], msi_draws *draws) {
    (void)cells;
    (void)picks;
    (void)draws;
    return false;
}
#endif
