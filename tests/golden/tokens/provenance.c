/* A token from a macro has the span of the outermost invocation, which grows when the
 * replacement takes its arguments from the file. */
#define SQUARE(x) x * x
#define POWER SQUARE
#define HERE __LINE__
#define SIMD _Pragma("omp simd")
in\
t a = SQUARE(
    HERE), b = POWER(a);
void f(void) { SIMD for (;;); }
