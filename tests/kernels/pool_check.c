/* The region allocator: blocks are aligned, apart, inside chunks with ids of their own, and keep
 * their bytes through any mix of calls. */
#include "kernels/pool.c" // NOLINT(bugprone-suspicious-include)

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) \
    ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

enum { SLOTS = 500, STEPS = 10000 };

typedef struct {
    unsigned char *bytes;
    size_t size;
} Slot;

static int recalls;

static void count_recall(void)
{
    recalls++;
}

static void require_in_chunk(const void *block, size_t size)
{
    const char *bytes = block;
    const c2omp_pool_chunk *chunk = c2omp_pool_state.chunk_of_id[c2omp_pool_id(bytes)];
    REQUIRE(chunk && (uintptr_t)bytes % 16 == 0);
    REQUIRE(bytes >= chunk->start && bytes + size <= chunk->start + chunk->used);
    REQUIRE(c2omp_pool_state.chunk_of_id[c2omp_pool_id(bytes + size)] == chunk);
}

static void require_filled(const unsigned char *bytes, size_t size, int value)
{
    REQUIRE(!size || (bytes[0] == (unsigned char)value && !memcmp(bytes, bytes + 1, size - 1)));
}

static void mix_calls(void)
{
    static Slot slots[SLOTS];
    for (int step = 0; step < STEPS; step++) {
        const int which = rand() % SLOTS;
        const size_t size = 1 + (size_t)rand() % ((size_t)2 << rand() % 17);
        Slot *slot = &slots[which];
        require_filled(slot->bytes, slot->size, which);
        if (step % 3 == 0) {
            slot->bytes = c2omp_pool_realloc(slot->bytes, size);
            require_filled(slot->bytes, size < slot->size ? size : slot->size, which);
        } else {
            c2omp_pool_free(slot->bytes);
            slot->bytes = step % 3 == 1 ? c2omp_pool_malloc(size) : c2omp_pool_calloc(size, 1);
            require_filled(slot->bytes, step % 3 == 1 ? 0 : size, 0);
        }
        require_in_chunk(slot->bytes, size);
        memset(slot->bytes, which, slot->size = size);
    }
}

static void grow_in_few_chunks(void)
{
    int chunks = 0;
    for (int i = 0; i < 2000000; i++)
        require_in_chunk(c2omp_pool_malloc(40), 40);
    require_in_chunk(c2omp_pool_malloc(c2omp_pool_granule), c2omp_pool_granule);
    for (const c2omp_pool_chunk *chunk = c2omp_pool_state.newest; chunk; chunk = chunk->older)
        chunks++;
    REQUIRE(chunks > 1 && chunks <= 4);
}

static void meet_corners(void)
{
    void *first = c2omp_pool_malloc(0), *second = c2omp_pool_malloc(0);
    REQUIRE(first && second && first != second);
    c2omp_pool_state.recall = count_recall;
    c2omp_pool_free(first);
    REQUIRE(c2omp_pool_malloc(1) == first && recalls == 2);
    REQUIRE(!c2omp_pool_malloc(SIZE_MAX) && !c2omp_pool_calloc(SIZE_MAX / 2 + 2, 2));
    REQUIRE(!c2omp_pool_realloc(second, SIZE_MAX) && !c2omp_pool_realloc(second, 0));
    c2omp_pool_free(c2omp_pool_realloc(malloc(10), 1000));
    REQUIRE(!c2omp_pool_state.has_strays);
}

/* With every id taken, the C library serves, and the device is told to keep out. */
static void run_out_of_ids(void)
{
    for (int id = 1; id < c2omp_pool_ids; id++)
        if (!c2omp_pool_state.chunk_of_id[id])
            c2omp_pool_state.chunk_of_id[id] = c2omp_pool_state.newest;
    void *stray = c2omp_pool_malloc(c2omp_pool_largest_step);
    REQUIRE(stray && c2omp_pool_state.has_strays && c2omp_pool_class_of(stray) < 0);
    c2omp_pool_free(stray);
}

int main(void)
{
    mix_calls();
    grow_in_few_chunks();
    meet_corners();
    run_out_of_ids();
    return 0;
}
