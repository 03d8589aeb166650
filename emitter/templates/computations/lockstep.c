/* For lines of HOLE_REAL that run in step. Compilers do badly with vectors that are wider than the
 * processor's, so there is one version: for AVX2 on x86-64, and otherwise for 16 bytes. */
#if defined __x86_64__ && !defined C2OMP_NO_DISPATCH
enum { HOLE_LOCKSTEP_LANES = 32 / sizeof(HOLE_REAL) };
#define HOLE_LOCKSTEP_TARGET __attribute__((__target__("avx2")))
#define HOLE_LOCKSTEP_CAN_RUN __builtin_cpu_supports("avx2")
#else
enum { HOLE_LOCKSTEP_LANES = 16 / sizeof(HOLE_REAL) };
#define HOLE_LOCKSTEP_TARGET
#define HOLE_LOCKSTEP_CAN_RUN 1
#endif
typedef double HOLE_LOCKSTEP_double __attribute__((__vector_size__(HOLE_LOCKSTEP_LANES * sizeof(double))));
typedef float HOLE_LOCKSTEP_float __attribute__((__vector_size__(HOLE_LOCKSTEP_LANES * sizeof(float))));

#define HOLE_LOCKSTEP_ROUTINE \
    __extension__ static __inline__ __attribute__((__always_inline__)) HOLE_LOCKSTEP_TARGET

/* The statement that follows is done for one lane after another. */
#define HOLE_LOCKSTEP_IN_TURN for (c2omp_lane = 0; c2omp_lane < HOLE_LOCKSTEP_LANES; c2omp_lane++)
#define HOLE_LOCKSTEP_EACH _Pragma("GCC unroll 8") HOLE_LOCKSTEP_IN_TURN

/* A vector of what the expression is in each lane; and of one value. To add 0 would lose a -0. */
#define HOLE_LOCKSTEP_GATHER(type, value) \
    ({ HOLE_LOCKSTEP_##type c2omp_all = {0}; \
       HOLE_LOCKSTEP_EACH c2omp_all[c2omp_lane] = (value); c2omp_all; })
#define HOLE_LOCKSTEP_SPREAD(type, value) ((type)(value) - (HOLE_LOCKSTEP_##type){0})

/* memcpy() for one lane, whose numbers lie a step apart. */
#define HOLE_LOCKSTEP_MOVE(type, to, to_step, from, from_step, bytes) \
    ({ type *const c2omp_to = (to); const type *const c2omp_from = (from); \
       const long c2omp_end = (long)((bytes) / sizeof(type)); long c2omp_at; \
       for (c2omp_at = 0; c2omp_at < c2omp_end; c2omp_at++) \
           c2omp_to[c2omp_at * (to_step)] = c2omp_from[c2omp_at * (from_step)]; })

/* Copies a struct of vectors. Left to itself, gcc takes a string instruction, which is slow. */
#define HOLE_LOCKSTEP_COPY(type, target, address) \
    ({ HOLE_LOCKSTEP_##type *const c2omp_to = (HOLE_LOCKSTEP_##type *)&target; \
       const HOLE_LOCKSTEP_##type *const c2omp_from = (const HOLE_LOCKSTEP_##type *)address; \
       unsigned c2omp_at; \
       _Pragma("GCC unroll 128") for (c2omp_at = 0; c2omp_at < sizeof target / sizeof *c2omp_to; c2omp_at++) \
           c2omp_to[c2omp_at] = c2omp_from[c2omp_at]; })

/* The iterations that a loop is to skip, the first time that it starts. */
static __attribute__((__unused__)) long HOLE_LOCKSTEP_skip(long *count)
{
    const long skipped = *count;
    *count = 0;
    return skipped;
}

/* Makes room for `bytes` in each lane, in whole cache lines. A size that makes no sense counts as
 * too great. */
static __attribute__((__unused__)) void HOLE_LOCKSTEP_need(long *room, double bytes)
{
    const long needed = bytes > 0 && bytes < HOLE_LIMIT ? (long)bytes * HOLE_LOCKSTEP_LANES : HOLE_LIMIT;
    if (needed > *room)
        *room = (needed + 63) / 64 * 64;
}
