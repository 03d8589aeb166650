/* HOLE_FUNCTION(), for a whole vector at once in a SIMD loop. */
#ifdef HOLE_LIBMVEC
#pragma omp declare simd notinbranch
HOLE_REAL HOLE_VECTOR(HOLE_PARAMETERS) __asm__("HOLE_FUNCTION") __attribute__((HOLE_PURITY, __nothrow__));
#else
HOLE_REAL HOLE_FUNCTION(HOLE_PARAMETERS);
#define HOLE_VECTOR HOLE_FUNCTION
#endif
