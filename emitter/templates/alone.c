/* Is no team of threads running already? */
#ifdef _OPENMP
int omp_in_parallel(void);
#define HOLE_ALONE() (!omp_in_parallel())
#else
#define HOLE_ALONE() 1
#endif
