/* clang warns of a simd loop that it cannot vectorize, so it is left to decide for itself. */
#if defined _OPENMP && !defined __clang__
#define HOLE_LANES(directive) _Pragma(#directive)
#else
#define HOLE_LANES(directive)
#endif
