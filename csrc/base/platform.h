/* Every compiler and CPU conditional is named here. -DMS_NO_SIMD builds plain C alone. */
#ifndef MSI_PLATFORM_H
#define MSI_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#    error "the engine reads eight cells as one little-endian word"
#endif

/* A fused multiply-add rounds once where plain code rounds twice, and fast math reorders sums.
 * Either would change the player's guesses. This comes before any of the engine's functions, so all
 * have the same options and inline into each other. */
#if defined(__clang__)
#    ifdef __FAST_MATH__
#        pragma float_control(precise, on)
#        pragma clang fp exceptions(maytrap) /* or it fuses despite the next pragma */
#    endif
#    pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#    ifdef __FAST_MATH__
#        pragma GCC optimize("no-fast-math")
#    endif
#    ifdef __FP_FAST_FMA
#        pragma GCC optimize("fp-contract=off")
#    endif
#elif defined(_MSC_VER)
#    pragma float_control(precise, on)
#    pragma fp_contract(off)
#endif

/* MSI_X86 says whether the SSE2 and AVX2 code is compiled. */
#if defined(MS_NO_SIMD) || defined(_M_ARM64EC)
#    define MSI_X86 0
#elif defined(__clang__) && defined(_MSC_VER) /* older clang-cl hides the AVX2 declarations */
#    define MSI_X86 0
#elif defined(__x86_64__) || defined(_M_X64)
#    define MSI_X86 1
#else
#    define MSI_X86 0
#endif

#if defined(__GNUC__) || defined(__clang__)
#    define MSI_GNU 1
#    define MSI_INLINE static inline __attribute__((always_inline))
#    define MSI_NO_INLINE __attribute__((noinline))
#    define MSI_RARELY(condition) __builtin_expect(!!(condition), 0)
#    define MSI_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#    define MSI_FLATTEN __attribute__((flatten))
#    define MSI_VECTOR_ALIGNED __attribute__((aligned(32)))
#    define MSI_RESTRICT restrict
/* Put before a short loop that should become vector code. Unrolled whole, it would stay scalar. */
#    define MSI_VECTOR_LOOP _Pragma("GCC unroll 4")
#    define MSI_PREFETCH(address) __builtin_prefetch(address)
#else
#    include <intrin.h>
#    define MSI_GNU 0
#    define MSI_INLINE static __forceinline
#    define MSI_NO_INLINE __declspec(noinline)
#    define MSI_RARELY(condition) (condition)
#    define MSI_TARGET_AVX2
#    define MSI_FLATTEN
#    define MSI_VECTOR_ALIGNED __declspec(align(32))
#    define MSI_RESTRICT __restrict
#    define MSI_VECTOR_LOOP
#    define MSI_PREFETCH(address) ((void)(address))
#endif

enum { MSI_CACHE_LINE = 64 };

/* The first address from here on that is a multiple of `size`, a power of two. */
MSI_INLINE void *msi_aligned(void *address, uintptr_t size) {
    uintptr_t padding = (0 - (uintptr_t)address) & (size - 1);
    return (char *)address + padding;
}

#define MSI_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MSI_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
