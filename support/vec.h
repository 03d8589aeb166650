/* vec.h - Growable arrays of any type, kept in an arena.
 *     VEC(int) primes = {0};
 *     VEC_PUSH(arena, primes, 2);
 *     FOR_EACH(int, prime, primes) printf("%d", *prime);
 * A push may move the items. The macros evaluate `vec` more than once. */
#ifndef SUPPORT_VEC_H
#define SUPPORT_VEC_H

#include "support/arena.h"

#define VEC(Type)               \
    struct {                    \
        Type *items;            \
        size_t count, capacity; \
    }

#define VEC_PUSH(arena, vec, ...)                                                             \
    do {                                                                                      \
        if ((vec).count == (vec).capacity)                                                    \
            (vec).items = vec_grow(arena, (vec).items, &(vec).capacity, sizeof *(vec).items); \
        (vec).items[(vec).count] = (__VA_ARGS__);                                             \
        (vec).count++;                                                                        \
    } while (0)

#define VEC_LAST(vec) ((vec).items[(vec).count - 1])

/* `item` points to each element in turn. */
#define FOR_EACH(Type, item, vec) \
    for (Type *item = (vec).items; item && item < (vec).items + (vec).count; item++)

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

typedef VEC(const char *) StringVec;

static inline void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t item_size)
{
    const size_t old_size = *capacity * item_size;
    *capacity = *capacity ? 2 * *capacity : 4;
    return arena_grow(arena, items, old_size, *capacity * item_size);
}

/* Gives a copy of a vector items of its own. Else a push to either may free those of the other. */
#define VEC_UNSHARE(arena, vec)    \
    ((vec).capacity = (vec).count, \
     (vec).items = arena_copy(arena, (vec).items, (vec).count * sizeof *(vec).items))

#endif
