/* If gcc knows that an SSE loop runs at all, it keeps the lanes of a sum in memory. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__SSE2__) && !defined(__AVX__)
#define HOLE_OPAQUE(test) \
    __extension__({ int c2omp_holds = (test); __asm__("" : "+r"(c2omp_holds)); c2omp_holds; })
#else
#define HOLE_OPAQUE(test) (test)
#endif
