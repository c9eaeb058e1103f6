#include "draws.h"

#if MS_X86
#    include <immintrin.h>

#    define EACH_LANE(field)                                                                       \
        _mm256_setr_epi64x((long long)streams[0].field, (long long)streams[1].field,               \
                           (long long)streams[2].field, (long long)streams[3].field)

/* ms_random_word and ms_random_pair, four wide. */
MS_TARGET_AVX2 static bool draw_avx2(int32_t cells, int32_t picks, ms_draws *draws) {
    ms_random *streams = draws->streams;
    __m256i a = EACH_LANE(a), b = EACH_LANE(b), c = EACH_LANE(c), counter = EACH_LANE(counter);
    __m256i one = _mm256_set1_epi64x(1), bound = _mm256_set1_epi64x(cells - picks);
    __m256i least = _mm256_set1_epi32(-1); /* in each low half, the least remainder so far */
    for (int32_t pick = 0; pick < picks; pick += 2) {
        __m256i word = _mm256_add_epi64(_mm256_add_epi64(a, counter), b);
        counter = _mm256_add_epi64(counter, one);
        a = _mm256_xor_si256(b, _mm256_srli_epi64(b, 11));
        b = _mm256_add_epi64(c, _mm256_slli_epi64(c, 3));
        c = _mm256_or_si256(_mm256_slli_epi64(c, 24), _mm256_srli_epi64(c, 40));
        c = _mm256_add_epi64(c, word);
        bound = _mm256_add_epi64(bound, one);
        __m256i first = _mm256_mul_epu32(word, bound);
        bound = _mm256_add_epi64(bound, one);
        __m256i second = _mm256_mul_epu32(_mm256_srli_epi64(word, 32), bound);
        least = _mm256_min_epu32(least, _mm256_min_epu32(first, second));
        /* The high halves of `first`, then those of `second`. */
        __m256 highs =
            _mm256_shuffle_ps(_mm256_castsi256_ps(first), _mm256_castsi256_ps(second), 0xdd);
        _mm256_storeu_si256((__m256i *)(draws->drawn + pick * MS_DRAW_LANES),
                            _mm256_permute4x64_epi64(_mm256_castps_si256(highs), 0xd8));
    }
    uint64_t lanes[4][MS_DRAW_LANES];
    _mm256_storeu_si256((__m256i *)lanes[0], a);
    _mm256_storeu_si256((__m256i *)lanes[1], b);
    _mm256_storeu_si256((__m256i *)lanes[2], c);
    _mm256_storeu_si256((__m256i *)lanes[3], least);
    for (int lane = 0; lane < MS_DRAW_LANES; lane++) {
        if ((uint32_t)lanes[3][lane] < (uint32_t)cells) return false;
        uint64_t words = streams[lane].counter + (uint64_t)(picks + 1) / 2;
        streams[lane] = (ms_random){lanes[0][lane], lanes[1][lane], lanes[2][lane], words};
    }
    return true;
}

bool ms_draw_ahead(const ms_options *options, const uint64_t indices[MS_DRAW_LANES],
                   ms_draws *draws) {
    int32_t cells = ms_cell_count(options), picks = ms_picks(cells, options->mines);
    if (picks > MS_MOST_PICKS_AHEAD || !ms_cpu_has_avx2()) return false;
    for (unsigned lane = 0; lane < MS_DRAW_LANES; lane++)
        draws->streams[lane] = ms_random_stream(options->seed, indices[lane]);
    return draw_avx2(cells, picks, draws);
}
#else
bool ms_draw_ahead(const ms_options *options, const uint64_t indices[MS_DRAW_LANES],
                   ms_draws *draws) {
    (void)options, (void)indices, (void)draws;
    return false;
}
#endif
