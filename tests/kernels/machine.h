/* machine.h - The machine as a kernel sees it, with vectors and memory that a test can take away.
 * Include it before the kernel. */
#ifndef TESTS_KERNELS_MACHINE_H
#define TESTS_KERNELS_MACHINE_H

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* What each machine lacks, from the widest vectors to the narrowest. */
static const char *const machines[] = {"", "avx512f", "avx512f avx2"};
enum { MACHINE_COUNT = sizeof machines / sizeof *machines };

static const char *hidden_features = "";
static bool memory_is_out;

/* Like malloc, it may set errno even if it succeeds. */
static inline bool has_memory(void)
{
    errno = ENOMEM;
    return !memory_is_out;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
#define __builtin_malloc(size) (has_memory() ? malloc(size) : NULL)
#define __builtin_calloc(count, size) (has_memory() ? calloc(count, size) : NULL)
#define __builtin_cpu_supports(feature) \
    (__builtin_cpu_supports(feature) && !strstr(hidden_features, feature))
/* NOLINTEND(bugprone-reserved-identifier) */

#endif
