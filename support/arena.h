/* arena.h - Memory that is freed all at once.
 * Whatever a run allocates lives until its arena goes, so error paths have nothing to clean up.
 * Allocation never returns NULL: when memory runs out, c2omp says so and exits with status 1. */
#ifndef SUPPORT_ARENA_H
#define SUPPORT_ARENA_H

#include <stddef.h>

typedef struct ArenaBlock ArenaBlock;

/* A zeroed Arena is empty and ready for use. */
typedef struct {
    ArenaBlock *blocks;
    char *unused; /* the rest of the block that small objects are cut from */
    size_t unused_size;
    size_t block_size; /* of that block; it starts small, since scratch arenas are short-lived */
} Arena;

#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, sizeof(Type) * (count)))

/* Zeroed memory, aligned for pointers, doubles and 64-bit integers. */
void *arena_alloc(Arena *arena, size_t size);

/* Like realloc: `old` must not be used again, and the added bytes are not zeroed. */
void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size);

void *arena_copy(Arena *arena, const void *bytes, size_t size);

/* A copy with a NUL after it. */
char *arena_string(Arena *arena, const char *bytes, size_t length);

/* All that is in `other` now lives as long as `arena`, and `other` is empty. Its vectors must not
 * grow any more. */
void arena_adopt(Arena *arena, Arena *other);

/* Frees everything, and leaves the arena ready for use. */
void arena_free(Arena *arena);

#endif
