/* A histogram of `trips` iterations, from index `low` upwards, leaves its counts for a scatter. */
static void HOLE_HANDOVER_give(HOLE_TALLY *kept, HOLE_TALLY *tally, long low, long trips)
{
    *kept = *tally;
    kept->lowest = low;
    kept->highest = low + trips - 1;
    tally->blocks = 0;
}

/* False if they are not of the same blocks. The histogram's keys were greater by `shift`. */
static int HOLE_HANDOVER_take(HOLE_TALLY *kept, HOLE_TALLY *tally, long low, long trips, long shift)
{
    long block;
    if (kept->blocks != tally->blocks || kept->lowest != low || kept->highest != low + trips - 1)
        return 0;
    for (block = 0; block < tally->blocks; block++) {
        tally->bins[block] = kept->bins[block];
        tally->bins[block].first -= shift;
        tally->used_from[block] = kept->used_from[block] - shift;
        tally->used_to[block] = kept->used_to[block] - shift;
    }
    kept->blocks = 0;
    return 1;
}
