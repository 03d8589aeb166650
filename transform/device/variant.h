/* variant.h - The six ways to share a nest out over a device's teams and threads (Mishra et al.,
 * "COMPOFF", 2022, section III). All but the first need two perfectly nested parallel loops. */
#ifndef TRANSFORM_DEVICE_VARIANT_H
#define TRANSFORM_DEVICE_VARIANT_H

#include <stdbool.h>

typedef enum {
    VARIANT_ANY,       /* c2omp chooses */
    VARIANT_COMBINED,  /* teams and their threads share the outer loop */
    VARIANT_SPLIT,     /* teams share the outer loop, and the threads of each the inner one */
    VARIANT_COLLAPSED, /* all share the pairs */
    VARIANT_COMBINED_SWAPPED,
    VARIANT_SPLIT_SWAPPED,
    VARIANT_COLLAPSED_SWAPPED,
    VARIANT_HOST, /* only in a plan: not on the device at all */
    VARIANT_COUNT
} DeviceVariant;

/* What --stream takes besides a number of blocks. */
enum { STREAM_OFF = -1, STREAM_AUTO };

const char *variant_name(DeviceVariant variant);

/* VARIANT_ANY if there is none of that name. */
DeviceVariant variant_named(const char *name);

static inline bool variant_is_swapped(DeviceVariant variant)
{
    return variant >= VARIANT_COMBINED_SWAPPED;
}

static inline DeviceVariant variant_unswapped(DeviceVariant variant)
{
    return variant_is_swapped(variant) ? variant - VARIANT_COMBINED_SWAPPED + VARIANT_COMBINED
                                       : variant;
}

#endif
