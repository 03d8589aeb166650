/* A histogram of `trips` iterations, from index `low` upwards, leaves its counts for a scatter. */
static void HOLE_HANDOVER_give(HOLE_TALLY *kept, HOLE_TALLY *tally, long low, long trips)
{
    *kept = *tally;
    kept->c2omp_lowest = low;
    kept->c2omp_highest = low + trips - 1;
    tally->c2omp_blocks = 0;
}

/* False if they are not of the same blocks. The histogram's keys were greater by `shift`. */
static int HOLE_HANDOVER_take(HOLE_TALLY *kept, HOLE_TALLY *tally, long low, long trips, long shift)
{
    long block;
    if (kept->c2omp_blocks != tally->c2omp_blocks || kept->c2omp_lowest != low ||
        kept->c2omp_highest != low + trips - 1)
        return 0;
    for (block = 0; block < tally->c2omp_blocks; block++) {
        tally->bins[block] = kept->bins[block];
        tally->bins[block].c2omp_first -= shift;
        tally->used_from[block] = kept->used_from[block] - shift;
        tally->used_to[block] = kept->used_to[block] - shift;
    }
    kept->c2omp_blocks = 0;
    return 1;
}
