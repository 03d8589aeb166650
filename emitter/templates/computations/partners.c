/* The sums over the partners in the loop HOLE_SITE, a block of partners at a time. */
typedef struct {HOLE_TOTALS
} HOLE_PARTNERS_totals;

static __inline__ __attribute__((__always_inline__)) HOLE_SAMPLER_EXACT HOLE_PARTNERS_totals
HOLE_PARTNERS_add(HOLE_PARAMETERS)
{
    enum { block = HOLE_BLOCK };
    typedef char *__attribute__((__may_alias__)) pointer __attribute__((__unused__));
    HOLE_PARTNERS_totals totals;
    long first;
    int whole, size, j;HOLE_LOCALS
    (void)start;
    for (first = 0; first < count; first += block) {
        size = whole = count - first < block ? (int)(count - first) : block;HOLE_LEVELS
    }HOLE_FINISH
    return totals;
}

static HOLE_SAMPLER_EXACT HOLE_PARTNERS_totals HOLE_PARTNERS_portable(HOLE_PARAMETERS)
{
    return HOLE_PARTNERS_add(HOLE_NAMES);
}

static HOLE_SAMPLER_EXACT HOLE_SAMPLER_AVX2 HOLE_PARTNERS_totals HOLE_PARTNERS_avx2(HOLE_PARAMETERS)
{
    return HOLE_PARTNERS_add(HOLE_NAMES);
}

static HOLE_SAMPLER_EXACT HOLE_SAMPLER_AVX512 HOLE_PARTNERS_totals
HOLE_PARTNERS_avx512(HOLE_PARAMETERS)
{
    return HOLE_PARTNERS_add(HOLE_NAMES);
}

/* Adds to the partners' own sums, and gives what is to be added to the others. */
static __inline__ __attribute__((__unused__)) HOLE_PARTNERS_totals HOLE_PARTNERS(HOLE_PARAMETERS)
{
    return (HOLE_SAMPLER_HAS_AVX512 ? HOLE_PARTNERS_avx512
            : HOLE_SAMPLER_HAS_AVX2 ? HOLE_PARTNERS_avx2 : HOLE_PARTNERS_portable)(HOLE_NAMES);
}
