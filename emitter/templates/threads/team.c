/* The size of the next team, and a thread's number in its team. */
#ifdef _OPENMP
int omp_get_max_threads(void);
int omp_get_thread_num(void);
#define HOLE_TEAM_size() omp_get_max_threads()
#define HOLE_TEAM_member() omp_get_thread_num()
#else
#define HOLE_TEAM_size() 1
#define HOLE_TEAM_member() 0
#endif
