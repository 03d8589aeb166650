#include "support/algorithms/sorted.h"

#include <string.h>

size_t count_below(const void *items, size_t count, size_t item_size, size_t key_offset,
                   uint32_t key)
{
    size_t low = 0, high = count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        uint32_t found = 0;
        memcpy(&found, (const char *)items + middle * item_size + key_offset, sizeof found);
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
