/* Sums by key for one block of iterations. The table grows to hold whatever keys come.
 * Members with a prefix are named below the user's macros too. */
typedef struct {
    long c2omp_first, size; /* of the keys that it holds */
    HOLE_NUMBER *c2omp_sums;
    int c2omp_has_failed;
} HOLE_TALLY_bins;

typedef struct {
    HOLE_TALLY_bins bins[256];
    long used_from[256], used_to[256];
    long zero_from[256], zero_to[256]; /* the keys whose sums have come back to 0 */
    long c2omp_blocks;
    long spread;                          /* how far apart the keys may lie */
    long c2omp_first_key, c2omp_last_key; /* of all blocks */
    long c2omp_lowest, c2omp_highest;     /* of the values from which cursors move */
} HOLE_TALLY;

/* `keys` is for all blocks together, and so is the limit of 256 MiB. */
static void HOLE_TALLY_start(HOLE_TALLY *tally, long blocks, double keys)
{
    const double most = (1 << 28) / 2.25 / sizeof(HOLE_NUMBER);
    tally->c2omp_blocks = blocks;
    tally->spread = (long)(keys < most ? keys : most) / blocks;
    while (blocks-- > 0) {
        tally->zero_from[blocks] = __LONG_MAX__ / 2;
        tally->zero_to[blocks] = -(__LONG_MAX__ / 2);
    }
}

/* A sum of 0 looks unused, but the program's own has changed on the way. */
static __inline__ __attribute__((__unused__)) void HOLE_TALLY_note(HOLE_TALLY *tally, long block,
                                                                   long key)
{
    if (key < tally->zero_from[block])
        tally->zero_from[block] = key;
    if (key >= tally->zero_to[block])
        tally->zero_to[block] = key + 1;
}

static void HOLE_TALLY_trim(const HOLE_TALLY_bins *bins, long *from, long *to)
{
    for (*from = bins->c2omp_first, *to = bins->c2omp_first + bins->size; *from < *to; ++*from)
        if (bins->c2omp_sums[*from - bins->c2omp_first] != 0)
            break;
    while (*from < *to && bins->c2omp_sums[*to - 1 - bins->c2omp_first] == 0)
        --*to;
}

/* Most of the new room lies on the side where the key came. */
__attribute__((__noinline__, __cold__)) static HOLE_TALLY_bins
HOLE_TALLY_widen(HOLE_TALLY_bins old, long key, long spread)
{
    HOLE_TALLY_bins wide = {0, 0, 0, 1};
    long from, to;
    HOLE_TALLY_trim(&old, &from, &to);
    if (from == to)
        from = to = old.c2omp_first = key;
    if (!old.c2omp_has_failed && key < __LONG_MAX__ / 4 && key > -(__LONG_MAX__ / 4)) {
        const long low = key < from ? key : from, span = (key < to ? to : key + 1) - low;
        const long size = 2 * span + span / 4 + 512;
        wide.c2omp_first = low - (key < from ? span : span / 4) - 256;
        wide.size = size > old.size ? size : old.size;
        if (span <= spread)
            wide.c2omp_sums = (HOLE_NUMBER *)__builtin_realloc(
                old.c2omp_sums, wide.size * sizeof *old.c2omp_sums);
    }
    if (!wide.c2omp_sums) {
        __builtin_free(old.c2omp_sums);
        wide.size = 0;
        return wide;
    }
    __builtin_memmove(wide.c2omp_sums + (from - wide.c2omp_first),
                      wide.c2omp_sums + (from - old.c2omp_first),
                      (to - from) * sizeof *old.c2omp_sums);
    __builtin_memset(wide.c2omp_sums, 0, (from - wide.c2omp_first) * sizeof *old.c2omp_sums);
    __builtin_memset(wide.c2omp_sums + (to - wide.c2omp_first), 0,
                     (wide.c2omp_first + wide.size - to) * sizeof *old.c2omp_sums);
    wide.c2omp_has_failed = 0;
    return wide;
}

/* Turns a key into its place among the bins; false if the block must give up. */
static __inline__ __attribute__((__unused__)) int HOLE_TALLY_find(const HOLE_TALLY *tally,
                                                                  HOLE_TALLY_bins *bins, long *key)
{
    const unsigned long place = (unsigned long)*key - bins->c2omp_first;
    if (__builtin_expect(place < (unsigned long)bins->size, 1)) {
        *key = (long)place;
        return 1;
    }
    *bins = HOLE_TALLY_widen(*bins, *key, tally->spread);
    *key = (long)((unsigned long)*key - bins->c2omp_first);
    return !bins->c2omp_has_failed;
}

/* For keys that are known to lie from 0 to just below `size`. */
__attribute__((__unused__)) static HOLE_TALLY_bins HOLE_TALLY_open(const HOLE_TALLY *tally, long size)
{
    HOLE_TALLY_bins bins = {0, 0, 0, 0};
    if (size <= tally->spread)
        bins.c2omp_sums = (HOLE_NUMBER *)__builtin_calloc(size, sizeof *bins.c2omp_sums);
    bins.size = bins.c2omp_sums ? size : 0;
    bins.c2omp_has_failed = !bins.c2omp_sums;
    return bins;
}

static void HOLE_TALLY_keep(HOLE_TALLY *tally, long block, HOLE_TALLY_bins bins)
{
    tally->bins[block] = bins;
    HOLE_TALLY_trim(&bins, &tally->used_from[block], &tally->used_to[block]);
}

static void HOLE_TALLY_cover(HOLE_TALLY *tally, long from, long to)
{
    if (from < to && from < tally->c2omp_first_key)
        tally->c2omp_first_key = from;
    if (from < to && to > tally->c2omp_last_key)
        tally->c2omp_last_key = to - 1;
}

/* Finds the least and the greatest key. False if a block gave up, or the keys are none
 * or too far apart. */
static int HOLE_TALLY_is_complete(HOLE_TALLY *tally)
{
    long block;
    tally->c2omp_first_key = __LONG_MAX__ / 2;
    tally->c2omp_last_key = -tally->c2omp_first_key;
    for (block = 0; block < tally->c2omp_blocks; block++) {
        if (tally->bins[block].c2omp_has_failed)
            return 0;
        HOLE_TALLY_cover(tally, tally->used_from[block], tally->used_to[block]);
        HOLE_TALLY_cover(tally, tally->zero_from[block], tally->zero_to[block]);
    }
    return tally->c2omp_first_key <= tally->c2omp_last_key &&
           (tally->c2omp_last_key - tally->c2omp_first_key) / 4 <=
               tally->spread * tally->c2omp_blocks;
}

static void HOLE_TALLY_free(HOLE_TALLY *tally)
{
    long block;
    for (block = 0; block < tally->c2omp_blocks; block++)
        __builtin_free(tally->bins[block].c2omp_sums);
}

/* Threads share out the keys in chunks. This gives the part of one that a block has used. */
enum { HOLE_TALLY_chunk = 2048 };

static __inline__ void HOLE_TALLY_clip(const HOLE_TALLY *tally, long block, long chunk, long *from,
                                       long *to)
{
    *from = tally->used_from[block] > chunk ? tally->used_from[block] : chunk;
    chunk += HOLE_TALLY_chunk;
    *to = tally->used_to[block] < chunk ? tally->used_to[block] : chunk;
}

/* The program's own sum for a key. */
#define HOLE_TALLY_at(table, stride, key) \
    ((HOLE_NUMBER *)(void *)((char *)(table) + (key) * (long)(stride)))
