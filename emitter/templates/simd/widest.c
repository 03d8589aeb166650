/* The block after HOLE_WIDEST() is compiled for AVX-512, for AVX2 and for the build's own target,
 * and the processor decides which of them runs. It becomes a nested function, which only gcc has. A
 * build that has AVX has chosen its vectors. AVX-512 would bring fused multiply-adds, and so other
 * bits, if they were not turned off. */
#if defined __x86_64__ && defined __ELF__ && defined __SSE2__ && !defined __AVX__ && \
    defined __OPTIMIZE__ && __GNUC__ >= 12 && !defined __clang__ && !defined __cplusplus && \
    !defined __INTEL_COMPILER && !defined __NVCOMPILER && !defined C2OMP_NO_DISPATCH
#define HOLE_WIDEST_VERSION(name, attributes, parameters, arguments) \
    __extension__ __attribute__((__noinline__, __flatten__)) __attribute__(attributes) \
    void name parameters { HOLE_WIDEST_block arguments; }
#define HOLE_WIDEST(parameters, arguments) \
    __extension__ auto __inline__ __attribute__((__always_inline__)) \
    void HOLE_WIDEST_block parameters; \
    HOLE_WIDEST_VERSION(HOLE_WIDEST_plain, (), parameters, arguments) \
    HOLE_WIDEST_VERSION(HOLE_WIDEST_avx2, (__target__("avx2"), \
                        __optimize__("vect-cost-model=dynamic")), parameters, arguments) \
    HOLE_WIDEST_VERSION(HOLE_WIDEST_avx512, (__target__("avx512f,avx512dq,avx512vl,avx512bw"), \
                        __optimize__("vect-cost-model=dynamic", "fp-contract=off")), \
                        parameters, arguments) \
    __attribute__((__unused__)) const int HOLE_WIDEST_has_run = \
        (__builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") && \
         __builtin_cpu_supports("avx512bw") ? HOLE_WIDEST_avx512 arguments \
         : __builtin_cpu_supports("avx2") ? HOLE_WIDEST_avx2 arguments \
         : HOLE_WIDEST_plain arguments, 1); \
    __extension__ __inline__ __attribute__((__always_inline__)) void HOLE_WIDEST_block parameters
#else
#define HOLE_WIDEST(parameters, arguments)
#endif

/* A parameter that takes the place of the variable. An array becomes a pointer. */
#define HOLE_WIDEST_TAKING(name) __attribute__((__unused__)) __typeof__((void)0, name) name
