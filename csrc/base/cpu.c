#define _CRT_SECURE_NO_WARNINGS /* MSVC frowns on getenv */
#include "cpu.h"

#if MSI_X86
#    include <stdlib.h>

/* The CPUID instruction answers a numbered question, a "leaf", in four registers. */
enum { LEAF_HIGHEST = 0, LEAF_FEATURES = 1, LEAF_EXTENDED_FEATURES = 7 };
enum { EAX, EBX, ECX, EDX, REGISTERS };

enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28 }; /* in ECX of LEAF_FEATURES */
enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8 };        /* in EBX of LEAF_EXTENDED_FEATURES */

/* The registers that the operating system preserves when it switches threads. */
enum { SSE_STATE = 1 << 1, AVX_STATE = 1 << 2 };

/* What is known of AVX2. Threads may race to detect it, but all store the same answer. */
enum { UNKNOWN, ABSENT, PRESENT };

#    if MSI_GNU
#        include <cpuid.h>
#        include <stdatomic.h>

static atomic_int avx2_support;

static void cpuid(int leaf, int out[REGISTERS]) {
    __cpuid_count(leaf, 0, out[EAX], out[EBX], out[ECX], out[EDX]);
}

static unsigned preserved_registers(void) {
    unsigned low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#    else
static volatile int avx2_support; /* atomic under MSVC's default for x64, /volatile:ms */

static void cpuid(int leaf, int out[REGISTERS]) {
    __cpuidex(out, leaf, 0);
}

static unsigned preserved_registers(void) {
    return (unsigned)_xgetbv(0);
}
#    endif

static bool has_all(unsigned bits, unsigned wanted) {
    return (bits & wanted) == wanted;
}

static bool detect_avx2(void) {
    const char *refused = getenv("MINESWEEPER_NO_AVX2");
    if (refused && *refused) return false;
    int registers[REGISTERS];
    cpuid(LEAF_HIGHEST, registers);
    if (registers[EAX] < LEAF_EXTENDED_FEATURES) return false;
    cpuid(LEAF_FEATURES, registers);
    if (!has_all((unsigned)registers[ECX], POPCNT | OSXSAVE | AVX)) return false;
    if (!has_all(preserved_registers(), SSE_STATE | AVX_STATE)) return false;
    cpuid(LEAF_EXTENDED_FEATURES, registers);
    return has_all((unsigned)registers[EBX], BMI1 | AVX2 | BMI2);
}

msi_tier msi_cpu_tier(void) {
    if (avx2_support == UNKNOWN) avx2_support = detect_avx2() ? PRESENT : ABSENT;
    return avx2_support == PRESENT ? MSI_AVX2 : MSI_PORTABLE;
}
#else
msi_tier msi_cpu_tier(void) {
    return MSI_PORTABLE;
}
#endif
