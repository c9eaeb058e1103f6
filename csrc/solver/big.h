/* Floating-point numbers with an extended exponent, for counts of layouts. Those counts overflow a
 * double on boards from about 38x38. These numbers never underflow either, so a count is 0 only if
 * no layout exists, and the solver's certainty is exact. */
#ifndef MSI_BIG_H
#define MSI_BIG_H

#include "../base/platform.h"

#include <stdint.h>

/* 2^500, so that the product of two `digits` still fits in a double. */
#define MSI_BIG_BASE 0x1p500

/* The value is digits * MSI_BIG_BASE^exponent, so 2^503 is {8, 1}. `digits` is either 0, or between
 * about 1 and MSI_BIG_BASE. */
typedef struct {
    double digits;
    int32_t exponent;
} msi_big;

/* Carries into the exponent if `digits` has grown too large. */
MSI_INLINE msi_big msi_big_of(double digits, int32_t exponent) {
    if (MSI_RARELY(digits >= MSI_BIG_BASE)) return (msi_big){digits / MSI_BIG_BASE, exponent + 1};
    return (msi_big){digits, exponent};
}

MSI_INLINE msi_big msi_big_times(msi_big a, msi_big b) {
    return msi_big_of(a.digits * b.digits, a.exponent + b.exponent);
}

MSI_INLINE msi_big msi_big_scaled(msi_big a, double factor) {
    return msi_big_of(a.digits * factor, a.exponent);
}

/* a / b, which must be about 1 or more. */
MSI_INLINE msi_big msi_big_over(msi_big a, msi_big b) {
    msi_big quotient = msi_big_of(a.digits / b.digits, a.exponent - b.exponent);
    if (quotient.digits >= 1 || quotient.exponent == 0) return quotient;
    return (msi_big){quotient.digits * MSI_BIG_BASE, quotient.exponent - 1};
}

MSI_INLINE void msi_big_add(msi_big *sum, msi_big term) {
    if (MSI_RARELY(sum->exponent != term.exponent)) {
        if (term.digits == 0) return;
        if (sum->digits == 0 || sum->exponent < term.exponent) {
            msi_big larger = term;
            term = *sum;
            *sum = larger;
        }
        /* `term` is the smaller. Two or more exponents down, it is too small to change the sum. */
        bool is_close = sum->exponent == term.exponent + 1;
        term.digits = is_close ? term.digits / MSI_BIG_BASE : 0;
    }
    *sum = msi_big_of(sum->digits + term.digits, sum->exponent);
}

/* part / whole, for a part no larger than the whole. It may round to 0 or 1. */
MSI_INLINE double msi_big_share(msi_big part, msi_big whole) {
    double share = part.digits / whole.digits;
    for (int32_t i = part.exponent; i < whole.exponent && share > 0; i++) share /= MSI_BIG_BASE;
    return part.exponent > whole.exponent ? share * MSI_BIG_BASE : share;
}

#endif
