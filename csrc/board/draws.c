#include "draws.h"

#include "../base/cpu.h"

#if MSI_X86
#    include <immintrin.h>
#    include <string.h>

enum { VECTORS = MSI_DRAW_LANES / 4 };

#    define EACH_LANE(streams, field)                                                              \
        _mm256_setr_epi64x((long long)(streams)[0].field, (long long)(streams)[1].field,           \
                           (long long)(streams)[2].field, (long long)(streams)[3].field)

typedef struct {
    __m256i a, b, c;
} four_streams;

/* msi_random_word, four wide. */
MSI_TARGET_AVX2 MSI_INLINE __m256i next_words(four_streams *four, __m256i counter) {
    __m256i b = four->b, c = four->c,
            word = _mm256_add_epi64(_mm256_add_epi64(four->a, counter), b);
    four->a = _mm256_xor_si256(b, _mm256_srli_epi64(b, 11));
    four->b = _mm256_add_epi64(c, _mm256_slli_epi64(c, 3));
    four->c =
        _mm256_add_epi64(_mm256_or_si256(_mm256_slli_epi64(c, 24), _mm256_srli_epi64(c, 40)), word);
    return word;
}

/* msi_random_pair, for all the lanes. The streams must be new. */
MSI_TARGET_AVX2 static bool draw_avx2(int32_t cells, int32_t picks, msi_draws *draws) {
    four_streams fours[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        const msi_random *streams = draws->streams + 4 * v;
        fours[v] =
            (four_streams){EACH_LANE(streams, a), EACH_LANE(streams, b), EACH_LANE(streams, c)};
    }
    __m256i one = _mm256_set1_epi64x(1), counter = one, bound = _mm256_set1_epi64x(cells - picks);
    __m256i least = _mm256_set1_epi32(-1); /* in each low half, the least remainder so far */
    __m256i by_pick = _mm256_setr_epi32(0, 4, 2, 6, 1, 5, 3, 7);
    for (int32_t pick = 0; pick < picks; pick += 2) {
        __m256i first_bound = _mm256_add_epi64(bound, one), highs[VECTORS];
        bound = _mm256_add_epi64(first_bound, one);
        for (int v = 0; v < VECTORS; v++) {
            __m256i word = next_words(&fours[v], counter),
                    first = _mm256_mul_epu32(word, first_bound);
            __m256i second = _mm256_mul_epu32(_mm256_srli_epi64(word, 32), bound);
            least = _mm256_min_epu32(least, _mm256_min_epu32(first, second));
            highs[v] = _mm256_castps_si256(
                _mm256_shuffle_ps(_mm256_castsi256_ps(first), _mm256_castsi256_ps(second), 0xdd));
        }
        counter = _mm256_add_epi64(counter, one);
        _mm256_storeu_si256(
            (__m256i *)(draws->drawn + pick * MSI_DRAW_LANES),
            _mm256_permutevar8x32_epi32(_mm256_packus_epi32(highs[0], highs[1]), by_pick));
    }
    uint64_t lowest[4], states[VECTORS][3][4];
    memcpy(lowest, &least, sizeof lowest);
    memcpy(states, fours, sizeof states);
    for (int lane = 0; lane < MSI_DRAW_LANES; lane++) {
        uint64_t (*state)[4] = states[lane / 4];
        if ((uint32_t)lowest[lane % 4] < (uint32_t)cells) return false;
        draws->streams[lane] = (msi_random){state[0][lane % 4], state[1][lane % 4],
                                            state[2][lane % 4], 1 + (uint64_t)(picks + 1) / 2};
    }
    return true;
}

bool msi_draw_ahead(const ms_options *options, const uint64_t indices[MSI_DRAW_LANES],
                    msi_draws *draws) {
    int32_t cells = msi_cell_count(options), picks = msi_picks(cells, options->mines);
    if (picks > MSI_MOST_PICKS_AHEAD || msi_cpu_tier() != MSI_AVX2) return false;
    for (unsigned lane = 0; lane < MSI_DRAW_LANES; lane++)
        draws->streams[lane] = msi_random_stream(options->seed, indices[lane]);
    return draw_avx2(cells, picks, draws);
}
#else
bool msi_draw_ahead(const ms_options *options, const uint64_t indices[MSI_DRAW_LANES],
                    msi_draws *draws) {
    (void)options, (void)indices, (void)draws;
    return false;
}
#endif
