/* Each thread accumulates into a copy that starts from the identity. */
__attribute__((__unused__)) static void HOLE_ACCUMULATE_start(const HOLE_COPY *copy)
{
    const long count = HOLE_COPY_rows(copy) *
                       ((copy->original.to - copy->original.from) / (long)sizeof(HOLE_NUMBER));
    long thread;
#ifdef _OPENMP
#pragma omp parallel for schedule(static, 1) if (count > 1 << 14)
#endif
    for (thread = 0; thread < copy->threads; thread++) {
        HOLE_NUMBER *parts = (HOLE_NUMBER *)(void *)HOLE_COPY_row(copy, thread, 0);
        long at;
        for (at = 0; at < count; at++)
            parts[at] = HOLE_IDENTITY;
    }
}

/* An element that still holds the identity is skipped: the original may be too short to have it. */
__attribute__((__unused__)) static void HOLE_ACCUMULATE_finish(const HOLE_COPY *copy)
{
    const HOLE_ROWS *original = &copy->original;
    const long count = (original->to - original->from) / (long)sizeof(HOLE_NUMBER);
    const long size = 2048, chunks = count / size + 1, rows = HOLE_COPY_rows(copy);
    long chunk;
    /* The rows of a table may be one and the same, so only a flat array is shared out. */
#ifdef _OPENMP
#pragma omp parallel for schedule(static) if (original->is_flat && chunks > 8)
#endif
    for (chunk = 0; chunk < chunks; chunk++) {
        const long end = chunk == chunks - 1 ? count : (chunk + 1) * size;
        long thread, nth, at;
        for (thread = 0; thread < copy->threads; thread++)
            for (nth = 0; nth < rows; nth++) {
                const HOLE_NUMBER *parts = (HOLE_NUMBER *)(void *)HOLE_COPY_row(copy, thread, nth);
                const __UINTPTR_TYPE__ row = HOLE_ROWS_start(original, original->first_row + nth);
                for (at = chunk * size; at < end; at++) {
                    const HOLE_NUMBER part = parts[at];
                    if (HOLE_IS_USED) {
                        HOLE_NUMBER *whole = (HOLE_NUMBER *)row + at;
                        *whole = HOLE_COMBINED;
                    }
                }
            }
    }
}
