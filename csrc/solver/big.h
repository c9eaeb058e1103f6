/* Counts of layouts. They overflow a double from about 38x38, so they carry a second exponent. They
 * never underflow, so a count is 0 only if no layout exists: certainty is exact. */
#ifndef MSI_BIG_H
#define MSI_BIG_H

#include "../base/platform.h"

#include <stdint.h>

#define MSI_BIG_BASE 0x1p500

/* digits * MSI_BIG_BASE ** exponent, with digits 0, or from about 1 up to MSI_BIG_BASE. */
typedef struct {
    double digits;
    int32_t exponent;
} msi_big;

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

/* The quotient must be about 1 or more. */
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
        term.digits = sum->exponent == term.exponent + 1 ? term.digits / MSI_BIG_BASE : 0;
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
