/* The region allocator: malloc() and its kin, served from a few large chunks.
 * A chunk is made of whole granules, so the high bits of an address are the id of its chunk, and a
 * pointer stays an ordinary pointer. Each run of pages holds blocks of one size, so that a block
 * needs no header. Chunks are kept until the program ends; freed blocks are used again. */

typedef __SIZE_TYPE__ c2omp_pool_size;
typedef __UINTPTR_TYPE__ c2omp_pool_address;

enum {
    c2omp_pool_page = 1 << 14,
    c2omp_pool_granule = 1 << 24,
    c2omp_pool_largest_step = 1 << 28, /* chunks double up to this */
    c2omp_pool_ids = 1 << 12,
    c2omp_pool_classes = 256
};

/* Id 0 is that of the null pointer, and no chunk gets it. */
#define c2omp_pool_id(address) ((c2omp_pool_address)(address) / c2omp_pool_granule % c2omp_pool_ids)

typedef struct c2omp_pool_chunk {
    struct c2omp_pool_chunk *older;
    char *start;
    c2omp_pool_size size, used;
    unsigned char *class_of_page; /* where a block begins on it */
    c2omp_pool_address delta;     /* from here to its copy on the device */
} c2omp_pool_chunk;

typedef struct {
    void *freed; /* each holds the address of the next */
    char *next;
    c2omp_pool_size left; /* of the run that `next` lies in */
} c2omp_pool_class;

static struct {
    c2omp_pool_chunk *newest, *chunk_of_id[c2omp_pool_ids];
    c2omp_pool_class classes[c2omp_pool_classes];
    int has_strays;       /* a chunk could not be had, so some blocks are the C library's */
    void (*recall)(void); /* if set, it takes the chunks back from a device */
    char lock;
} c2omp_pool_state;

static void c2omp_pool_lock(void)
{
    while (__atomic_test_and_set(&c2omp_pool_state.lock, __ATOMIC_ACQUIRE))
        continue;
    if (c2omp_pool_state.recall)
        c2omp_pool_state.recall();
}

static void c2omp_pool_unlock(void)
{
    __atomic_clear(&c2omp_pool_state.lock, __ATOMIC_RELEASE);
}

/* Sizes go up by 16 bytes until 128, and then by four steps to each doubling. */
static c2omp_pool_size c2omp_pool_size_of(unsigned size_class)
{
    if (size_class < 8)
        return 16 * (c2omp_pool_size)(size_class + 1);
    return (c2omp_pool_size)(5 + size_class % 4) << (size_class / 4 + 3);
}

static c2omp_pool_size c2omp_pool_round(c2omp_pool_size size, c2omp_pool_size unit)
{
    return (size + unit - 1) / unit * unit;
}

static int c2omp_pool_has_own_ids(const c2omp_pool_chunk *chunk)
{
    c2omp_pool_size at;
    for (at = 0; at < chunk->size; at += c2omp_pool_granule)
        if (!c2omp_pool_id(chunk->start + at) ||
            c2omp_pool_state.chunk_of_id[c2omp_pool_id(chunk->start + at)])
            return 0;
    return 1;
}

/* What is spent on alignment is never touched, so it costs only address space. */
static c2omp_pool_chunk *c2omp_pool_new_chunk(c2omp_pool_size size, int tries)
{
    const c2omp_pool_size pages = size / c2omp_pool_page;
    c2omp_pool_chunk *other,
        *chunk =
            (c2omp_pool_chunk *)__builtin_malloc(sizeof *chunk + pages + c2omp_pool_granule + size);
    if (!chunk)
        return 0;
    chunk->class_of_page = (unsigned char *)(chunk + 1);
    chunk->start = (char *)chunk->class_of_page + pages;
    chunk->start += -(c2omp_pool_address)chunk->start % c2omp_pool_granule;
    chunk->size = size;
    chunk->used = chunk->delta = 0;
    if (c2omp_pool_has_own_ids(chunk))
        return chunk;
    /* While this one is held, the next try lands elsewhere. */
    other = tries > 1 ? c2omp_pool_new_chunk(size, tries - 1) : 0;
    __builtin_free(chunk);
    return other;
}

/* The last page stays empty, so that a pointer just past a block has the block's chunk. */
static c2omp_pool_chunk *c2omp_pool_chunk_with_room(c2omp_pool_size bytes)
{
    const c2omp_pool_size least = c2omp_pool_round(bytes + c2omp_pool_page, c2omp_pool_granule);
    c2omp_pool_chunk *chunk;
    c2omp_pool_size size = c2omp_pool_granule, at;
    for (chunk = c2omp_pool_state.newest; chunk; chunk = chunk->older) {
        if (chunk->used + bytes < chunk->size)
            return chunk;
        if (size < c2omp_pool_largest_step)
            size *= 2;
    }
    chunk = c2omp_pool_new_chunk(size > least ? size : least, 3);
    if (!chunk)
        return 0;
    for (at = 0; at < chunk->size; at += c2omp_pool_granule)
        c2omp_pool_state.chunk_of_id[c2omp_pool_id(chunk->start + at)] = chunk;
    chunk->older = c2omp_pool_state.newest;
    return c2omp_pool_state.newest = chunk;
}

static int c2omp_pool_start_run(unsigned size_class)
{
    const c2omp_pool_size size = c2omp_pool_size_of(size_class);
    const c2omp_pool_size bytes =
        c2omp_pool_round(size / 4 < c2omp_pool_page ? 4 * size : size, c2omp_pool_page);
    c2omp_pool_chunk *chunk = c2omp_pool_chunk_with_room(bytes);
    if (!chunk)
        return 0;
    __builtin_memset(chunk->class_of_page + chunk->used / c2omp_pool_page, (int)size_class,
                     bytes / c2omp_pool_page);
    c2omp_pool_state.classes[size_class].next = chunk->start + chunk->used;
    c2omp_pool_state.classes[size_class].left = bytes;
    chunk->used += bytes;
    return 1;
}

static void *c2omp_pool_take(c2omp_pool_size wanted)
{
    unsigned size_class = 0;
    c2omp_pool_class *blocks;
    c2omp_pool_size size;
    void *block;
    if (wanted > __SIZE_MAX__ / 8 || wanted / c2omp_pool_granule >= c2omp_pool_ids / 2)
        return 0;
    while ((size = c2omp_pool_size_of(size_class)) < wanted)
        size_class++;
    blocks = &c2omp_pool_state.classes[size_class];
    block = blocks->freed;
    if (block) {
        __builtin_memcpy(&blocks->freed, block, sizeof block);
    } else if (blocks->left >= size || c2omp_pool_start_run(size_class)) {
        block = blocks->next;
        blocks->next += size;
        blocks->left -= size;
    }
    return block;
}

/* -1 for a block of the C library's. */
static int c2omp_pool_class_of(const void *block)
{
    const c2omp_pool_chunk *chunk = c2omp_pool_state.chunk_of_id[c2omp_pool_id(block)];
    const c2omp_pool_address offset =
        (c2omp_pool_address)block - (chunk ? (c2omp_pool_address)chunk->start : 0);
    return chunk && offset < chunk->used ? chunk->class_of_page[offset / c2omp_pool_page] : -1;
}

__attribute__((__unused__)) static void *c2omp_pool_malloc(c2omp_pool_size size)
{
    void *block;
    c2omp_pool_lock();
    block = c2omp_pool_take(size);
    if (!block && size <= __PTRDIFF_MAX__) {
        block = __builtin_malloc(size);
        c2omp_pool_state.has_strays |= block != 0;
    }
    c2omp_pool_unlock();
    return block;
}

__attribute__((__unused__)) static void *c2omp_pool_calloc(c2omp_pool_size count,
                                                           c2omp_pool_size size)
{
    void *block = size && count > __SIZE_MAX__ / size ? 0 : c2omp_pool_malloc(count * size);
    return block ? __builtin_memset(block, 0, count * size) : 0;
}

/* This and the next also take what the C library has allocated. */
__attribute__((__unused__, __noinline__)) static void c2omp_pool_free(void *block)
{
    int size_class;
    c2omp_pool_lock();
    size_class = c2omp_pool_class_of(block);
    if (size_class >= 0) {
        __builtin_memcpy(block, &c2omp_pool_state.classes[size_class].freed, sizeof block);
        c2omp_pool_state.classes[size_class].freed = block;
    }
    c2omp_pool_unlock();
    if (size_class < 0)
        __builtin_free(block);
}

__attribute__((__unused__)) static void *c2omp_pool_realloc(void *block, c2omp_pool_size size)
{
    int size_class;
    void *larger = 0;
    if (!block)
        return c2omp_pool_malloc(size);
    c2omp_pool_lock();
    size_class = c2omp_pool_class_of(block);
    c2omp_pool_unlock();
    if (size_class < 0)
        return __builtin_realloc(block, size);
    /* A size of 0 frees the block, as in the GNU C library. */
    if (size) {
        const c2omp_pool_size old_size = c2omp_pool_size_of((unsigned)size_class);
        if (size <= old_size)
            return block;
        larger = c2omp_pool_malloc(size);
        if (!larger)
            return 0;
        __builtin_memcpy(larger, block, old_size);
    }
    c2omp_pool_free(block);
    return larger;
}
