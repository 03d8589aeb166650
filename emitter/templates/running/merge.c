/* Adds the sums of all blocks to the program's own. */
static void HOLE_MERGE(const HOLE_TALLY *tally, void *table, __SIZE_TYPE__ stride)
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
            for (HOLE_TALLY_clip(tally, block, chunk, &key, &end); key < end; key++)
                *HOLE_TALLY_at(table, stride, key) += bins.c2omp_sums[key - bins.c2omp_first];
        }
    }
}
