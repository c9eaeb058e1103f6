/* Instruction sets, chosen at run time. A kernel is written once, as an inline function whose first
 * argument is its tier, and MS_KERNEL compiles it for each. */
#ifndef MS_CPU_H
#define MS_CPU_H

#include "platform.h"

/* The portable tier uses what every CPU of its family has, such as SSE2 or NEON. */
typedef enum { MS_PORTABLE, MS_AVX2 } ms_tier;

/* The widest that this CPU has, unless the environment variable MINESWEEPER_NO_AVX2 is set. */
ms_tier ms_cpu_tier(void);

#define MS_UNWRAP(...) __VA_ARGS__
#define MS_FOR_TIER(target, tier, type, name, parameters, arguments)                               \
    target MS_FLATTEN static type name##_##tier parameters {                                       \
        return name##_on(tier, MS_UNWRAP arguments);                                               \
    }

/* Defines the static function `name`, which runs `name_on` at the CPU's tier. This is the one table
 * of tiers. */
#if MS_X86
#    define MS_KERNEL(type, name, parameters, arguments)                                           \
        MS_FOR_TIER(, MS_PORTABLE, type, name, parameters, arguments)                              \
        MS_FOR_TIER(MS_TARGET_AVX2, MS_AVX2, type, name, parameters, arguments)                    \
        static type name parameters {                                                              \
            static type(*const by_tier[]) parameters = {name##_MS_PORTABLE, name##_MS_AVX2};       \
            return by_tier[ms_cpu_tier()] arguments;                                               \
        }
#else
#    define MS_KERNEL(type, name, parameters, arguments)                                           \
        static type name parameters {                                                              \
            return name##_on(MS_PORTABLE, MS_UNWRAP arguments);                                    \
        }
#endif

#endif
