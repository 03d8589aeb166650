#include "transform/device/variant.h"

#include <string.h>

static const char *const names[VARIANT_COUNT] = {"",
                                                 "combined",
                                                 "split",
                                                 "collapsed",
                                                 "combined-swapped",
                                                 "split-swapped",
                                                 "collapsed-swapped",
                                                 "host"};

const char *variant_name(DeviceVariant variant)
{
    return names[variant];
}

DeviceVariant variant_named(const char *name)
{
    for (DeviceVariant variant = VARIANT_COMBINED; variant < VARIANT_COUNT; variant++)
        if (strcmp(name, names[variant]) == 0)
            return variant;
    return VARIANT_ANY;
}
