/* checked.h - 64-bit arithmetic that reports overflow.
 * Operands and results lie within +-INT64_MAX, so any of them can be negated. */
#ifndef SUPPORT_CHECKED_H
#define SUPPORT_CHECKED_H

#include <stdbool.h>
#include <stdint.h>

static inline int64_t magnitude(int64_t a)
{
    return a < 0 ? -a : a;
}

static inline int64_t greatest_common_divisor(int64_t a, int64_t b)
{
    while (b) {
        const int64_t rest = a % b;
        a = b;
        b = rest;
    }
    return magnitude(a);
}

static inline int64_t floor_divide(int64_t a, int64_t positive)
{
    return a / positive - (a % positive < 0);
}

static inline bool checked_add(int64_t a, int64_t b, int64_t *sum)
{
    if (b > 0 ? a > INT64_MAX - b : a < -INT64_MAX - b)
        return false;
    *sum = a + b;
    return true;
}

static inline bool checked_multiply(int64_t a, int64_t b, int64_t *product)
{
    const bool is_small = magnitude(a) <= INT32_MAX && magnitude(b) <= INT32_MAX;
    if (!is_small && b != 0 && magnitude(a) > INT64_MAX / magnitude(b))
        return false;
    *product = a * b;
    return true;
}

#endif
