/* A SIMD loop that clang cannot vectorize runs as it did before. */
#ifdef __clang__
#pragma clang diagnostic ignored "-Wpass-failed"
#endif
