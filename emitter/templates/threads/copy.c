/* Room for one copy of some memory for each thread. A copy of a table begins with row pointers. */
typedef struct {
    HOLE_ROWS original;
    __UINTPTR_TYPE__ origin; /* what the program's own pointer or name stands for */
    char *room;              /* the first thread's */
    __SIZE_TYPE__ stride;    /* from there to the next thread's */
    long threads;
    void *allocation;
} HOLE_COPY;

/* No two threads share a cache line, and a copy is aligned as its original is. */
enum { HOLE_COPY_line = 128 };

/* malloc() may promise memory that is not there, so copies have a limit of their own, in bytes. */
enum { HOLE_COPY_limit = 1 << 28 };

__attribute__((__unused__)) static int HOLE_COPY_describe(HOLE_COPY *copy, __UINTPTR_TYPE__ origin,
                                                          HOLE_ROWS original)
{
    copy->origin = origin;
    copy->original = original;
    return 1;
}

#define HOLE_COPY_of(copy, origin, original) \
    HOLE_COPY_describe(copy, (__UINTPTR_TYPE__)(origin), original)

static long HOLE_COPY_rows(const HOLE_COPY *copy)
{
    const long count = copy->original.last_row - copy->original.first_row + 1;
    return count > 0 ? count : 0;
}

/* Where a thread keeps byte `from` of the original's nth row. */
static char *HOLE_COPY_row(const HOLE_COPY *copy, long thread, long nth)
{
    const HOLE_ROWS *original = &copy->original;
    char *room = copy->room + thread * copy->stride;
    if (original->is_flat)
        return room + HOLE_ROWS_start(original, 0) % HOLE_COPY_line;
    room += (HOLE_COPY_rows(copy) * sizeof(void *) / HOLE_COPY_line + 1) * HOLE_COPY_line;
    return room + nth * (original->to - original->from);
}

static void HOLE_COPY_link_rows(const HOLE_COPY *copy, long thread)
{
    long nth;
    for (nth = 0; !copy->original.is_flat && nth < HOLE_COPY_rows(copy); nth++) {
        const __UINTPTR_TYPE__ row =
            (__UINTPTR_TYPE__)HOLE_COPY_row(copy, thread, nth) - copy->original.from;
        __builtin_memcpy(copy->room + thread * copy->stride + nth * sizeof row, &row, sizeof row);
    }
}

/* One allocation serves all the copies; false if it fails. */
__attribute__((__unused__)) static int HOLE_COPY_allocate(HOLE_COPY *copies, int count)
{
    const long threads = HOLE_TEAM_size();
    __SIZE_TYPE__ total = 0;
    char *room;
    long thread;
    int i;
    for (i = 0; i < count; i++) {
        const double bytes =
            (double)HOLE_COPY_rows(&copies[i]) *
            ((double)copies[i].original.to - (double)copies[i].original.from + sizeof(void *));
        if (bytes < 0 || bytes > HOLE_COPY_limit ||
            bytes * (double)threads * count > (double)(__SIZE_MAX__ / 2))
            return 0;
        copies[i].stride = ((__SIZE_TYPE__)bytes / HOLE_COPY_line + 3) * HOLE_COPY_line;
        copies[i].threads = threads;
        total += copies[i].stride * threads;
    }
    copies->allocation = room = (char *)__builtin_malloc(total + HOLE_COPY_line);
    if (!room)
        return 0;
    room += HOLE_COPY_line - (__UINTPTR_TYPE__)room % HOLE_COPY_line;
    for (i = 0; i < count; room += copies[i++].stride * threads) {
        copies[i].room = room;
        for (thread = 0; thread < threads; thread++)
            HOLE_COPY_link_rows(&copies[i], thread);
    }
    return 1;
}

__attribute__((__unused__)) static void HOLE_COPY_free(HOLE_COPY *copies)
{
    __builtin_free(copies->allocation);
}

/* What stands in for the origin, in this thread. The last block of iterations may work on the
 * original, and so leave its values there. */
static void *HOLE_COPY_mine(const HOLE_COPY *copy, int uses_original)
{
    const HOLE_ROWS *original = &copy->original;
    const long thread = HOLE_TEAM_member();
    if (uses_original)
        return (void *)copy->origin;
    if (original->is_flat)
        return (void *)((__UINTPTR_TYPE__)HOLE_COPY_row(copy, thread, 0) -
                        (HOLE_ROWS_start(original, 0) - copy->origin));
    return (void *)((__UINTPTR_TYPE__)(copy->room + thread * copy->stride) -
                    original->first_row * sizeof(void *));
}

/* The same, for scratch whose old values do not matter. Within a parallel region nothing else leads
 * there, and the attribute tells the compiler so, as it knew of the original array. */
#ifdef _OPENMP
__attribute__((__malloc__, __noinline__))
#endif
__attribute__((__unused__)) static void *
HOLE_COPY_fresh(const HOLE_COPY *copy, int uses_original)
{
    return HOLE_COPY_mine(copy, uses_original);
}

/* The compiler might drop stores to fresh memory that it sees nobody read. */
#define HOLE_COPY_keep(pointer) __asm__ __volatile__("" : : "r"(pointer) : "memory")

/* Gives each copy of a variable the original's values. */
__attribute__((__unused__)) static void HOLE_COPY_fill(const HOLE_COPY *copy)
{
    long thread;
    for (thread = 0; thread < copy->threads; thread++)
        __builtin_memcpy(HOLE_COPY_row(copy, thread, 0), (const void *)copy->origin,
                         copy->original.to);
}
