/* Is no team of threads running already? A team of one counts: it may be using copies. */
#ifdef _OPENMP
int omp_get_level(void);
#define HOLE_ALONE() (omp_get_level() == 0)
#else
#define HOLE_ALONE() 1
#endif
