/* sorted.h - Binary search in a vector whose items are in order of a 32-bit key. */
#ifndef SUPPORT_ALGORITHMS_SORTED_H
#define SUPPORT_ALGORITHMS_SORTED_H

#include <stddef.h>
#include <stdint.h>

/* How many items have a `member` below `key`; so also where the first of the others is. */
#define COUNT_BELOW(vec, Type, member, key) \
    count_below((vec).items, (vec).count, sizeof(Type), offsetof(Type, member), key)

/* The same, where the items are the keys. */
#define COUNT_KEYS_BELOW(vec, key) count_below((vec).items, (vec).count, sizeof(uint32_t), 0, key)

size_t count_below(const void *items, size_t count, size_t item_size, size_t key_offset,
                   uint32_t key);

#endif
