/* Each thread accumulates into a copy that starts from the identity. */
__attribute__((__unused__)) static void HOLE_ACCUMULATE_start(const HOLE_COPY *copy)
{
    const long count = HOLE_COPY_rows(copy) *
                       ((copy->original.to - copy->original.from) / (long)sizeof(HOLE_NUMBER));
    long thread, at;
    for (thread = 0; thread < copy->threads; thread++) {
        HOLE_NUMBER *parts = (HOLE_NUMBER *)(void *)HOLE_COPY_row(copy, thread, 0);
        for (at = 0; at < count; at++)
            parts[at] = HOLE_IDENTITY;
    }
}

/* An element that still holds the identity is skipped: the original may be too short to have it. */
__attribute__((__unused__)) static void HOLE_ACCUMULATE_finish(const HOLE_COPY *copy)
{
    const HOLE_ROWS *original = &copy->original;
    const long count = (original->to - original->from) / (long)sizeof(HOLE_NUMBER);
    long thread, nth, at;
    for (thread = 0; thread < copy->threads; thread++)
        for (nth = 0; nth < HOLE_COPY_rows(copy); nth++) {
            const HOLE_NUMBER *parts = (HOLE_NUMBER *)(void *)HOLE_COPY_row(copy, thread, nth);
            for (at = 0; at < count; at++) {
                const HOLE_NUMBER part = parts[at];
                if (HOLE_IS_USED) {
                    HOLE_NUMBER *whole =
                        (HOLE_NUMBER *)HOLE_ROWS_start(original, original->first_row + nth) + at;
                    *whole = HOLE_COMBINED;
                }
            }
        }
}
