/* May the iterations run at once? The last few answers are kept, unless they rest on a table. */
static int HOLE_REHEARSE(long *reach, HOLE_PARAMETERS)
{
    static __thread struct {
        HOLE_REHEARSAL_word given[HOLE_GIVEN_COUNT];
        long reach[HOLE_ROOT_COUNT];
        int is_safe;
    } kept[4];
    static __thread unsigned oldest;
    HOLE_REHEARSAL_word given[HOLE_GIVEN_COUNT];
    int i, has_loaded;
    HOLE_STORES;
    for (i = 0; i < 4 && __builtin_memcmp(kept[i].given, given, sizeof given); i++)
        continue;
    if (i == 4) {
        i = oldest++ % 4;
        kept[i].is_safe = HOLE_REHEARSAL_run(HOLE_ITERATION, HOLE_USES, given, HOLE_LEAST_TOUCHES,
                                             kept[i].reach, &has_loaded);
        __builtin_memcpy(kept[i].given, given, sizeof given);
        if (has_loaded)
            kept[i].given[0] = 0; /* no loop of 0 iterations asks */
    }
    if (reach)
        __builtin_memcpy(reach, kept[i].reach, sizeof kept[i].reach);
    return kept[i].is_safe;
}
