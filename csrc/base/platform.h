/* Every compiler and CPU conditional is named here. -DMS_NO_SIMD builds plain C alone. */
#ifndef MS_PLATFORM_H
#define MS_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#    error "the engine reads eight cells as one little-endian word"
#endif

#if (defined(__x86_64__) || defined(_M_X64)) && !defined(_M_ARM64EC) && !defined(MS_NO_SIMD)
#    define MS_X86 1
#else
#    define MS_X86 0
#endif

#if defined(__GNUC__) || defined(__clang__)
#    define MS_GNU 1
#    define MS_INLINE static inline __attribute__((always_inline))
#    define MS_RARELY(condition) __builtin_expect(!!(condition), 0)
#    define MS_TARGET_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#    define MS_FLATTEN __attribute__((flatten))
#    define MS_VECTOR_ALIGNED __attribute__((aligned(32)))
#    define MS_RESTRICT restrict
#    define MS_VECTOR_LOOP _Pragma("GCC unroll 4") /* unrolled whole, it would stay scalar */
#    define MS_PREFETCH(address) __builtin_prefetch(address)
#else
#    include <intrin.h>
#    define MS_GNU 0
#    define MS_INLINE static __forceinline
#    define MS_RARELY(condition) (condition)
#    define MS_TARGET_AVX2
#    define MS_FLATTEN
#    define MS_VECTOR_ALIGNED __declspec(align(32))
#    define MS_RESTRICT __restrict
#    define MS_VECTOR_LOOP
#    define MS_PREFETCH(address) ((void)(address))
#endif

enum { MS_CACHE_LINE = 64 };

/* The first address from here on that is a multiple of `size`, a power of two. */
MS_INLINE void *ms_aligned(void *address, uintptr_t size) {
    return (char *)address + ((0 - (uintptr_t)address) & (size - 1));
}

#define MS_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MS_MAX(a, b) ((a) > (b) ? (a) : (b))

#endif
