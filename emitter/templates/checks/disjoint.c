/* Rows that were allocated one after another usually ascend, and two ascending lists are compared
 * in one pass. Gives 1 or 0 as HOLE_DISJOINT does, or -1 if they do not ascend. */
static int HOLE_DISJOINT_in_order(const HOLE_ROWS *ours, const HOLE_ROWS *theirs, int is_same)
{
    const __UINTPTR_TYPE__ our_size = ours->to - ours->from, their_size = theirs->to - theirs->from;
    __UINTPTR_TYPE__ previous = 0;
    long row, other, passed = ours->first_row;
    for (row = ours->first_row; row < ours->last_row; row++)
        if (HOLE_ROWS_start(ours, row) + our_size > HOLE_ROWS_start(ours, row + 1))
            return -1;
    for (other = theirs->first_row; other <= theirs->last_row; other++) {
        const __UINTPTR_TYPE__ start = HOLE_ROWS_start(theirs, other);
        if (start < previous)
            return -1;
        previous = start;
        while (passed <= ours->last_row && HOLE_ROWS_start(ours, passed) + our_size <= start)
            passed++;
        for (row = passed; row <= ours->last_row && HOLE_ROWS_start(ours, row) < start + their_size;
             row++)
            if (!is_same || row != other)
                return 0;
    }
    return 1;
}

/* A hash table of rows by where they start. Memory is cut into buckets no longer than a row, so a
 * bucket holds the start of at most one, and only a few buckets can hold a row's neighbours. */
typedef struct {
    const HOLE_ROWS *held;
    long *slots; /* 1 for the first row; 0 is free */
    unsigned long mask;
    int shift;
} HOLE_DISJOINT_map;

static long *HOLE_DISJOINT_slot(const HOLE_DISJOINT_map *map, __UINTPTR_TYPE__ bucket)
{
    unsigned long at = (unsigned long)bucket * 2654435761u;
    for (at ^= at >> 15;; at++) {
        long *slot = &map->slots[at & map->mask];
        if (!*slot ||
            HOLE_ROWS_start(map->held, map->held->first_row + *slot - 1) >> map->shift == bucket)
            return slot;
    }
}

/* Does a row in the map, other than `excused`, meet these bytes? */
static int HOLE_DISJOINT_meets(const HOLE_DISJOINT_map *map, __UINTPTR_TYPE__ start,
                               __UINTPTR_TYPE__ size, long excused)
{
    const HOLE_ROWS *held = map->held;
    const __UINTPTR_TYPE__ held_size = held->to - held->from;
    const __UINTPTR_TYPE__ first = (start < held_size ? 0 : start - held_size + 1) >> map->shift;
    const __UINTPTR_TYPE__ buckets = ((start + size - 1) >> map->shift) - first + 1;
    const __UINTPTR_TYPE__ all = held->last_row - held->first_row + 1;
    __UINTPTR_TYPE__ step;
    /* For a long stretch it is quicker to try every row. */
    for (step = 0; step < buckets && step < all; step++) {
        const long number = buckets < all ? *HOLE_DISJOINT_slot(map, first + step) : (long)step + 1;
        const long row = held->first_row + number - 1;
        if (number && row != excused && HOLE_ROWS_start(held, row) < start + size &&
            start < HOLE_ROWS_start(held, row) + held_size)
            return 1;
    }
    return 0;
}

/* Does each of our rows share no byte with another of ours, nor with any of theirs? If the two are
 * the same table, a row may meet itself. */
__attribute__((__unused__)) static int HOLE_DISJOINT(HOLE_ROWS ours, HOLE_ROWS theirs, int is_same)
{
    const long count = ours.last_row - ours.first_row + 1, size = ours.to - ours.from;
    const long none = ours.first_row - 1;
    int is_apart = count <= 0 ? 1 : HOLE_DISJOINT_in_order(&ours, &theirs, is_same);
    HOLE_DISJOINT_map map;
    long row;
    if (is_apart >= 0)
        return is_apart;
    map.held = &ours;
    for (map.shift = 0; size >> map.shift > 1;)
        map.shift++;
    for (map.mask = 1; map.mask / 2 < (unsigned long)count;)
        map.mask = 2 * map.mask + 1;
    map.slots = (long *)__builtin_calloc(map.mask + 1, sizeof(long));
    is_apart = map.slots != 0;
    for (row = ours.first_row; is_apart && row <= ours.last_row; row++) {
        long *slot = HOLE_DISJOINT_slot(&map, HOLE_ROWS_start(&ours, row) >> map.shift);
        is_apart = !*slot;
        *slot = row - none;
    }
    for (row = ours.first_row; is_apart && row <= ours.last_row; row++)
        is_apart = !HOLE_DISJOINT_meets(&map, HOLE_ROWS_start(&ours, row), size, row);
    for (row = theirs.first_row; is_apart && row <= theirs.last_row; row++)
        is_apart = !HOLE_DISJOINT_meets(&map, HOLE_ROWS_start(&theirs, row),
                                        theirs.to - theirs.from, is_same ? row : none);
    __builtin_free(map.slots);
    return is_apart;
}
