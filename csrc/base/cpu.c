#define _CRT_SECURE_NO_WARNINGS /* MSVC frowns on getenv */
#include "cpu.h"

#if MSI_X86
#    include <stdlib.h>

enum {
    POPCNT_OSXSAVE_AVX = 1 << 23 | 3 << 27,
    BMI1_AVX2_BMI2 = 1 << 3 | 1 << 5 | 1 << 8,
    SSE_AND_AVX_STATE = 6
};
enum { UNKNOWN, ABSENT, PRESENT };

#    if MSI_GNU
#        include <cpuid.h>
#        include <stdatomic.h>

static atomic_int cached;

static void cpuid(int leaf, int out[4]) {
    __cpuid_count(leaf, 0, out[0], out[1], out[2], out[3]);
}

static unsigned preserved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#    else
static volatile int cached; /* atomic under MSVC's default for x64, /volatile:ms */

static void cpuid(int leaf, int out[4]) {
    __cpuidex(out, leaf, 0);
}

static unsigned preserved_registers(void) {
    return (unsigned)_xgetbv(0);
}
#    endif

static bool detect_avx2(void) {
    const char *refused = getenv("MINESWEEPER_NO_AVX2");
    if (refused && *refused) return false;
    int registers[4];
    cpuid(0, registers);
    if (registers[0] < 7) return false;
    cpuid(1, registers);
    if ((registers[2] & POPCNT_OSXSAVE_AVX) != POPCNT_OSXSAVE_AVX) return false;
    if ((preserved_registers() & SSE_AND_AVX_STATE) != SSE_AND_AVX_STATE) return false;
    cpuid(7, registers);
    return (registers[1] & BMI1_AVX2_BMI2) == BMI1_AVX2_BMI2;
}

msi_tier msi_cpu_tier(void) {
    if (cached == UNKNOWN) cached = detect_avx2() ? PRESENT : ABSENT;
    return cached == PRESENT ? MSI_AVX2 : MSI_PORTABLE;
}
#else
msi_tier msi_cpu_tier(void) {
    return MSI_PORTABLE;
}
#endif
