/* Counts of layouts. They overflow a double from about 38x38, so they carry a second exponent. They
 * never underflow, so a count is 0 only if no layout exists: certainty is exact. */
#ifndef MS_BIG_H
#define MS_BIG_H

#include "../base/platform.h"

#include <stdint.h>

#define MS_BIG_BASE 0x1p500

/* digits * MS_BIG_BASE ** exponent, with digits 0, or from about 1 up to MS_BIG_BASE. */
typedef struct {
    double digits;
    int32_t exponent;
} ms_big;

MS_INLINE ms_big ms_big_of(double digits, int32_t exponent) {
    if (MS_RARELY(digits >= MS_BIG_BASE)) return (ms_big){digits / MS_BIG_BASE, exponent + 1};
    return (ms_big){digits, exponent};
}

MS_INLINE ms_big ms_big_times(ms_big a, ms_big b) {
    return ms_big_of(a.digits * b.digits, a.exponent + b.exponent);
}

MS_INLINE ms_big ms_big_scaled(ms_big a, double factor) {
    return ms_big_of(a.digits * factor, a.exponent);
}

/* The quotient must be about 1 or more. */
MS_INLINE ms_big ms_big_over(ms_big a, ms_big b) {
    ms_big quotient = ms_big_of(a.digits / b.digits, a.exponent - b.exponent);
    if (quotient.digits >= 1 || quotient.exponent == 0) return quotient;
    return (ms_big){quotient.digits * MS_BIG_BASE, quotient.exponent - 1};
}

MS_INLINE void ms_big_add(ms_big *sum, ms_big term) {
    if (MS_RARELY(sum->exponent != term.exponent)) {
        if (term.digits == 0) return;
        if (sum->digits == 0 || sum->exponent < term.exponent) {
            ms_big larger = term;
            term = *sum;
            *sum = larger;
        }
        term.digits = sum->exponent == term.exponent + 1 ? term.digits / MS_BIG_BASE : 0;
    }
    *sum = ms_big_of(sum->digits + term.digits, sum->exponent);
}

/* part / whole, for a part no larger than the whole. It may round to 0 or 1. */
MS_INLINE double ms_big_share(ms_big part, ms_big whole) {
    double share = part.digits / whole.digits;
    for (int32_t i = part.exponent; i < whole.exponent && share > 0; i++) share /= MS_BIG_BASE;
    return part.exponent > whole.exponent ? share * MS_BIG_BASE : share;
}

#endif
