/* Instruction sets, called tiers, chosen at run time. A kernel is written once, as an inline
 * function whose name ends in _on and whose first argument is the tier:
 *
 *     MSI_INLINE int sum_on(msi_tier tier, const uint8_t *cells, int count) { ... }
 *     MSI_KERNEL(int, sum, (const uint8_t *cells, int count), (cells, count))
 *
 * This compiles a copy for each tier, and sum(cells, count) calls the best that the CPU can run. */
#ifndef MSI_CPU_H
#define MSI_CPU_H

#include "platform.h"

/* The portable tier uses what every CPU of its family has, such as SSE2 or NEON. */
typedef enum { MSI_PORTABLE, MSI_AVX2 } msi_tier;

/* The best tier that this CPU has, unless the environment variable MINESWEEPER_NO_AVX2 is set. */
msi_tier msi_cpu_tier(void);

/* Takes the brackets off a list of arguments. */
#define MSI_UNWRAP(...) __VA_ARGS__

/* One tier's copy of a kernel, with all that it calls inlined and so compiled for `target`. */
#define MSI_FOR_TIER(target, tier, type, name, parameters, arguments)                              \
    target MSI_FLATTEN static type name##_##tier parameters {                                      \
        return name##_on(tier, MSI_UNWRAP arguments);                                              \
    }

/* Defines the static function `name`, which runs `name_on` at the CPU's tier. This is the one table
 * of tiers. */
#if MSI_X86
#    define MSI_KERNEL(type, name, parameters, arguments)                                          \
        MSI_FOR_TIER(, MSI_PORTABLE, type, name, parameters, arguments)                            \
        MSI_FOR_TIER(MSI_TARGET_AVX2, MSI_AVX2, type, name, parameters, arguments)                 \
        static type name parameters {                                                              \
            static type(*const by_tier[]) parameters = {name##_MSI_PORTABLE, name##_MSI_AVX2};     \
            return by_tier[msi_cpu_tier()] arguments;                                              \
        }
#else
#    define MSI_KERNEL(type, name, parameters, arguments)                                          \
        static type name parameters {                                                              \
            return name##_on(MSI_PORTABLE, MSI_UNWRAP arguments);                                  \
        }
#endif

#endif
