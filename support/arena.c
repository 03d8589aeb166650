#include "support/arena.h"

#include "support/system/heap.h"

#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 8,
    FIRST_BLOCK_SIZE = 4 * 1024,
    LARGEST_BLOCK_SIZE = 64 * 1024,
#ifdef ARENA_SHARES_NO_BLOCKS /* for a sanitizer, which knows only where blocks end */
    LARGEST_SHARED_OBJECT = 0,
#else
    /* A larger object has a block to itself, so that a growing vector leaves no copies behind. */
    LARGEST_SHARED_OBJECT = 16 * 1024,
#endif
};

struct ArenaBlock {
    ArenaBlock *previous, *next;
};

static void *new_block(Arena *arena, size_t size)
{
    ArenaBlock *block = heap_checked(calloc(1, sizeof *block + size));
    block->next = arena->blocks;
    if (block->next)
        block->next->previous = block;
    arena->blocks = block;
    return block + 1;
}

void *arena_alloc(Arena *arena, size_t size)
{
    if (size > LARGEST_SHARED_OBJECT)
        return new_block(arena, size);
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (size >= arena->unused_size) {
        do
            arena->block_size = arena->block_size ? 2 * arena->block_size : FIRST_BLOCK_SIZE;
        while (arena->block_size <= size);
        if (arena->block_size > LARGEST_BLOCK_SIZE)
            arena->block_size = LARGEST_BLOCK_SIZE;
        arena->unused = new_block(arena, arena->block_size);
        arena->unused_size = arena->block_size;
    }
    void *object = arena->unused;
    arena->unused += size;
    arena->unused_size -= size;
    return object;
}

void *arena_grow(Arena *arena, void *old, size_t old_size, size_t new_size)
{
    if (old_size <= LARGEST_SHARED_OBJECT) {
        void *grown = arena_alloc(arena, new_size);
        return old_size ? memcpy(grown, old, old_size) : grown;
    }
    ArenaBlock *block = heap_checked(realloc((ArenaBlock *)old - 1, sizeof *block + new_size));
    *(block->previous ? &block->previous->next : &arena->blocks) = block;
    if (block->next)
        block->next->previous = block;
    return block + 1;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_alloc(arena, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_string(Arena *arena, const char *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    return length ? memcpy(copy, bytes, length) : copy;
}

void arena_adopt(Arena *arena, Arena *other)
{
    while (other->blocks) {
        ArenaBlock *block = other->blocks;
        other->blocks = block->next;
        *block = (ArenaBlock){NULL, arena->blocks};
        if (block->next)
            block->next->previous = block;
        arena->blocks = block;
    }
    *other = (Arena){0};
}

void arena_free(Arena *arena)
{
    while (arena->blocks) {
        ArenaBlock *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
    *arena = (Arena){0};
}
