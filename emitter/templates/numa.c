/* The sizes of two teams, one inside the other: a gang for each NUMA node, and its workers. With
 * one node each thread is a gang, which saves starting a team in every iteration. */
#ifdef _OPENMP
int omp_get_max_threads(void);
int omp_get_num_threads(void);
void omp_set_max_active_levels(int);
#ifdef __linux__
char *HOLE_NUMA_getenv(const char *) __asm__("getenv");
void *HOLE_NUMA_fopen(const char *, const char *) __asm__("fopen");
int HOLE_NUMA_fgetc(void *) __asm__("fgetc");
int HOLE_NUMA_fclose(void *) __asm__("fclose");

/* The kernel lists the nodes that have cores as "0-3,8". */
static int HOLE_NUMA_count(void)
{
    const char *given = HOLE_NUMA_getenv("C2OMP_NUMA_NODES");
    void *list = given ? 0 : HOLE_NUMA_fopen("/sys/devices/system/node/has_cpu", "r");
    int count = 0, number = 0, first = -1, next = ',';
    for (; given && *given >= '0' && *given <= '9' && count < 1000; given++)
        count = 10 * count + (*given - '0');
    while (list && next != '\n' && next >= 0) {
        next = HOLE_NUMA_fgetc(list);
        if (next >= '0' && next <= '9') {
            number = 10 * number + (next - '0');
            continue;
        }
        if (next != '-')
            count += first < 0 ? 1 : number - first + 1;
        first = next == '-' ? number : -1;
        number = 0;
    }
    if (list)
        HOLE_NUMA_fclose(list);
    return count > 0 ? count : 1;
}
#else
#define HOLE_NUMA_count() 1
#endif

__attribute__((__unused__)) static int HOLE_NUMA_gangs(void)
{
    static int known;
    const int threads = omp_get_max_threads();
    int nodes = __atomic_load_n(&known, __ATOMIC_RELAXED);
    if (!nodes) {
        nodes = HOLE_NUMA_count();
        __atomic_store_n(&known, nodes, __ATOMIC_RELAXED);
    }
    if (nodes == 1 || nodes >= threads)
        return threads;
    omp_set_max_active_levels(2);
    return nodes;
}

__attribute__((__unused__)) static int HOLE_NUMA_workers(void)
{
    const int share = omp_get_max_threads() / omp_get_num_threads();
    return share > 0 ? share : 1;
}
#endif
