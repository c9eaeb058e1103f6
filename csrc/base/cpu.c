/* Which vector instructions may be used. */
#define _CRT_SECURE_NO_WARNINGS /* MSVC frowns on getenv */
#include "platform.h"

#if MS_X86
#    include <stdlib.h>

enum { OSXSAVE_AND_AVX = 3 << 27, AVX2 = 1 << 5, SSE_AND_AVX_STATE = 6 };
enum { UNKNOWN, ABSENT, PRESENT };

#    if MS_GNU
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
    if ((registers[2] & OSXSAVE_AND_AVX) != OSXSAVE_AND_AVX) return false;
    if ((preserved_registers() & SSE_AND_AVX_STATE) != SSE_AND_AVX_STATE) return false;
    cpuid(7, registers);
    return (registers[1] & AVX2) != 0;
}

bool ms_cpu_has_avx2(void) {
    if (cached == UNKNOWN) cached = detect_avx2() ? PRESENT : ABSENT;
    return cached == PRESENT;
}
#else
bool ms_cpu_has_avx2(void) {
    return false;
}
#endif
