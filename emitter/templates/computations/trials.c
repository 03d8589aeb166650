/* The trials of the loop HOLE_SITE. Each thread makes a share of them, a block at a time. */
typedef struct {
    long start;HOLE_JOB
} HOLE_TRIALS_job;

typedef struct {
    long first, end;HOLE_SHARE
} HOLE_TRIALS_share;

static __inline__ __attribute__((__always_inline__)) HOLE_SAMPLER_EXACT void
HOLE_TRIALS_make(const HOLE_TRIALS_job *job, HOLE_TRIALS_share *share)
{
    long first, size, j;HOLE_ROWS
    (void)job;HOLE_SETUP
    for (first = share->first; first < share->end; first += HOLE_BLOCK) {
        size = share->end - first < HOLE_BLOCK ? share->end - first : HOLE_BLOCK;HOLE_PASSES
    }HOLE_FINISH
}

static HOLE_SAMPLER_EXACT void
HOLE_TRIALS_portable(const HOLE_TRIALS_job *job, HOLE_TRIALS_share *share)
{
    HOLE_TRIALS_make(job, share);
}

static HOLE_SAMPLER_EXACT HOLE_SAMPLER_AVX2 void
HOLE_TRIALS_avx2(const HOLE_TRIALS_job *job, HOLE_TRIALS_share *share)
{
    HOLE_TRIALS_make(job, share);
}

static HOLE_SAMPLER_EXACT HOLE_SAMPLER_AVX512 void
HOLE_TRIALS_avx512(const HOLE_TRIALS_job *job, HOLE_TRIALS_share *share)
{
    HOLE_TRIALS_make(job, share);
}

static void HOLE_TRIALS_run(const HOLE_TRIALS_job *job, HOLE_TRIALS_share *share, long count,
    long part, long parts)
{
    __builtin_memset(share, 0, sizeof *share);
    share->first = count / parts * part;
    share->end = part == parts - 1 ? count : share->first + count / parts;
    (HOLE_SAMPLER_HAS_AVX512 ? HOLE_TRIALS_avx512
     : HOLE_SAMPLER_HAS_AVX2 ? HOLE_TRIALS_avx2 : HOLE_TRIALS_portable)(job, share);
}

/* Shares are handed in in the order of their trials. */
static void HOLE_TRIALS_hand_in(const HOLE_TRIALS_job *job, const HOLE_TRIALS_share *share)
{
    long j = 0;
    (void)job, (void)share, (void)j;HOLE_HAND_IN
}

/* Gives 0, with nothing changed, if the loop must run instead. */
static __attribute__((__unused__, __noinline__)) HOLE_SAMPLER_EXACT int
HOLE_TRIALS(HOLE_PARAMETERS)
{
    HOLE_TRIALS_job job;
    long count, last, parts, part;HOLE_LOCALS
HOLE_PREPARE
    while (count > 0) {
        parts = HOLE_PARTS;
        if (parts > 1) {
            HOLE_SAMPLER_OMP(omp parallel for ordered schedule(static, 1))
            for (part = 0; part < parts; part++) {
                HOLE_TRIALS_share share;
                HOLE_TRIALS_run(&job, &share, count, part, parts);
                HOLE_SAMPLER_OMP(omp ordered)
                HOLE_TRIALS_hand_in(&job, &share);
            }
        } else {
            HOLE_TRIALS_share share;
            HOLE_TRIALS_run(&job, &share, count, 0, 1);
            HOLE_TRIALS_hand_in(&job, &share);
        }HOLE_ADVANCE
    }HOLE_LEAVE
    return 1;
}
