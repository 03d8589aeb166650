/* Can gcc call glibc's vector math functions? -lm brings them in. */
#if defined(__x86_64__) && defined(__has_include) && __GNUC__ >= 6 && !defined(__clang__) && \
    !defined(__INTEL_COMPILER) && !defined(__NVCOMPILER)
#if __has_include(<bits/libm-simd-decl-stubs.h>)
#define HOLE_LIBMVEC
#endif
#endif
