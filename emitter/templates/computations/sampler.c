/* What the functions that stand in for Monte Carlo loops and for sums over pairs have in common. */
#ifdef _OPENMP
#define HOLE_SAMPLER_OMP(directive) _Pragma(#directive)
#define HOLE_SAMPLER_HAS_OMP 1
#else
#define HOLE_SAMPLER_OMP(directive)
#define HOLE_SAMPLER_HAS_OMP 0
#endif

/* A fused multiply-add could move a point across a border, and so change a count. clang fuses only
 * within an expression, and each of ours has one operation. */
#ifdef __clang__
#define HOLE_SAMPLER_EXACT
#else
#define HOLE_SAMPLER_EXACT __attribute__((__optimize__("fp-contract=off", "no-trapping-math")))
#endif

#ifdef __x86_64__
#define HOLE_SAMPLER_AVX2 __attribute__((__target__("avx2")))
#define HOLE_SAMPLER_AVX512 __attribute__((__target__("avx512f,avx512dq,avx512vl,avx512bw")))
#define HOLE_SAMPLER_HAS_AVX2 __builtin_cpu_supports("avx2")
#define HOLE_SAMPLER_HAS_AVX512 \
    (__builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") && \
     __builtin_cpu_supports("avx512bw"))
#else
#define HOLE_SAMPLER_AVX2
#define HOLE_SAMPLER_AVX512
#define HOLE_SAMPLER_HAS_AVX2 0
#define HOLE_SAMPLER_HAS_AVX512 0
#endif

/* Do the elements from `first` to `last` of one array lie clear of those of another? */
#define HOLE_SAMPLER_AT(array, element) \
    ((unsigned long)(array) + (unsigned long)(element) * sizeof *(array))
#define HOLE_SAMPLER_APART(a, a_first, a_last, b, b_first, b_last) \
    (HOLE_SAMPLER_AT(a, (a_last) + 1) <= HOLE_SAMPLER_AT(b, b_first) || \
     HOLE_SAMPLER_AT(b, (b_last) + 1) <= HOLE_SAMPLER_AT(a, a_first))
