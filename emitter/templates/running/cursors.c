/* The places that one key gets. */
typedef struct {
    long low, high;
} HOLE_CURSORS_run;

/* The program's cursors, and what the places of a key are counted from. */
typedef struct {
    const void *table;
    __SIZE_TYPE__ stride;
    int step;
    const HOLE_NUMBER *starts;
    long pitch;
} HOLE_CURSORS;

/* Gives how many iterations have the key. The cursor of a key that none has may not exist. */
static __inline__ long HOLE_CURSORS_find(const HOLE_TALLY *tally, const HOLE_CURSORS *cursors,
                                         long key, HOLE_CURSORS_run *run)
{
    unsigned long count = 0, start = 0;
    long block;
    for (block = 0; block < tally->c2omp_blocks; block++)
        if (key >= tally->used_from[block] && key < tally->used_to[block])
            count += tally->bins[block].c2omp_sums[key - tally->bins[block].c2omp_first];
    if (count)
        start = (unsigned long)key * cursors->pitch + (cursors->starts ? cursors->starts[key] : 0) +
                *HOLE_TALLY_at(cursors->table, cursors->stride, key);
    run->low = (long)(cursors->step > 0 ? start : start - count + 1);
    run->high = (long)(run->low + count - 1);
    return (long)count;
}

/* For runs that are not in the order of their keys: a Shell sort, and a look at neighbours. */
static int HOLE_CURSORS_are_apart(const HOLE_TALLY *tally, const HOLE_CURSORS *cursors, long count)
{
    HOLE_CURSORS_run run, *runs = (HOLE_CURSORS_run *)__builtin_malloc(count * sizeof run);
    long key, gap, i = 0, j;
    if (!runs)
        return 0;
    for (key = tally->c2omp_first_key; key <= tally->c2omp_last_key; key++)
        if (HOLE_CURSORS_find(tally, cursors, key, &run))
            runs[i++] = run;
    for (gap = count / 2; gap > 0; gap = gap == 2 ? 1 : gap * 5 / 11)
        for (i = gap; i < count; i++) {
            for (run = runs[j = i]; j >= gap && runs[j - gap].low > run.low; j -= gap)
                runs[j] = runs[j - gap];
            runs[j] = run;
        }
    for (i = 1; i < count && runs[i - 1].high < runs[i].low;)
        i++;
    __builtin_free(runs);
    return i == count;
}

/* Will no two iterations get the same place, and none near `limit`? */
__attribute__((__unused__)) static int HOLE_CURSORS_has_room(HOLE_TALLY *tally, const void *table,
                                                             __SIZE_TYPE__ stride, int step,
                                                             const HOLE_NUMBER *starts, long pitch,
                                                             long limit)
{
    long key, count = 0, lowest = limit, highest = -1;
    int ascends = 1, descends = 1;
    HOLE_CURSORS cursors;
    cursors.table = table;
    cursors.stride = stride;
    cursors.step = step;
    cursors.starts = starts;
    cursors.pitch = pitch;
    for (key = tally->c2omp_first_key; key <= tally->c2omp_last_key; key++) {
        HOLE_CURSORS_run run;
        if (!HOLE_CURSORS_find(tally, &cursors, key, &run))
            continue;
        if (run.low < 0 || run.high < run.low || run.high > limit - 8)
            return 0;
        ascends &= run.low > highest;
        descends &= run.high < lowest;
        lowest = run.low < lowest ? run.low : lowest;
        highest = run.high > highest ? run.high : highest;
        count++;
    }
    tally->c2omp_lowest = lowest;
    tally->c2omp_highest = highest;
    /* With many keys, sorting them would take longer than the loop. */
    return ascends || descends ||
           (count <= tally->spread / 64 + 256 &&
            HOLE_CURSORS_are_apart(tally, &cursors, count));
}

/* Turns each block's counts into its cursors, and moves the program's own to where they end. */
static void HOLE_CURSORS_deal(const HOLE_TALLY *tally, void *table, __SIZE_TYPE__ stride, int step)
{
    long chunk;
#ifdef _OPENMP
#pragma omp parallel for schedule(static) \
    if (tally->c2omp_last_key - tally->c2omp_first_key > 8 * HOLE_TALLY_chunk)
#endif
    for (chunk = tally->c2omp_first_key; chunk <= tally->c2omp_last_key;
         chunk += HOLE_TALLY_chunk) {
        long block, key, end;
        for (block = 0; block < tally->c2omp_blocks; block++) {
            const HOLE_TALLY_bins bins = tally->bins[block];
            for (HOLE_TALLY_clip(tally, block, chunk, &key, &end); key < end; key++) {
                HOLE_NUMBER *const cursor = HOLE_TALLY_at(table, stride, key);
                const HOLE_NUMBER count = bins.c2omp_sums[key - bins.c2omp_first];
                bins.c2omp_sums[key - bins.c2omp_first] = *cursor;
                *cursor = step > 0 ? *cursor + count : *cursor - count;
            }
        }
    }
}

/* What stands in for the program's table, in one block. */
static HOLE_NUMBER *HOLE_CURSORS_of(const HOLE_TALLY *tally, long block)
{
    const HOLE_TALLY_bins *bins = &tally->bins[block];
    return (HOLE_NUMBER *)((__UINTPTR_TYPE__)bins->c2omp_sums -
                           bins->c2omp_first * sizeof *bins->c2omp_sums);
}
