/* The lines of the loop HOLE_SITE, with the program's own statements. What differs between the lines
 * has become a vector, or an array with an element for each lane. */
#pragma GCC diagnostic push
HOLE_QUIET
HOLE_TYPES
typedef struct {
    long c2omp_start[2], c2omp_count[2];HOLE_JOB
} HOLE_SOLVER_job;

__extension__ typedef struct {
    void *c2omp_rooms[HOLE_ROOMS];HOLE_SCRATCH
} HOLE_SOLVER_scratch;
HOLE_ROUTINES
static __attribute__((__noinline__)) HOLE_STEP_TARGET void
HOLE_SOLVER_share(const HOLE_SOLVER_job *__restrict__ job,
    HOLE_SOLVER_scratch *__restrict__ scratch, long first, long end)
{
    for (; first < end; first += HOLE_STEP_LANES)
        HOLE_SOLVER_lines(job, scratch, first);
}

/* Solves all lines but the last few, and says how many iterations of each loop that makes. With no
 * memory to be had, it solves none. */
__extension__ static __attribute__((__unused__, __noinline__)) void
HOLE_SOLVER(long c2omp_done[2], HOLE_PARAMETERS)
{
    HOLE_SOLVER_job c2omp_job[1];
    long c2omp_rooms[HOLE_ROOMS] = {0}, c2omp_groups, c2omp_parts, c2omp_part, c2omp_room;
    long c2omp_bytes = (sizeof(HOLE_SOLVER_scratch) + 127) / 64 * 64;
    char *c2omp_memory;HOLE_PREPARE
    for (c2omp_room = 0; c2omp_room < HOLE_ROOMS; c2omp_room++)
        c2omp_bytes += c2omp_rooms[c2omp_room];
    c2omp_groups = (c2omp_job->c2omp_count[0] * c2omp_job->c2omp_count[1] - HOLE_KEPT) / HOLE_STEP_LANES;
    c2omp_parts = HOLE_TEAM_size() < c2omp_groups ? HOLE_TEAM_size() : c2omp_groups;
    c2omp_memory = c2omp_parts > 0 && c2omp_bytes <= HOLE_LIMIT
        ? (char *)__builtin_malloc((unsigned long)(c2omp_parts * c2omp_bytes + 64)) : (char *)0;
    c2omp_done[0] = c2omp_done[1] = 0;
    if (!c2omp_memory)
        return;
    /* The program's structs are declared afresh here, so a compiler must not go by their types. */
    __asm__ __volatile__("" : : "r"(c2omp_job) : "memory");
#ifdef _OPENMP
#pragma omp parallel for schedule(static, 1) private(c2omp_room)
#endif
    for (c2omp_part = 0; c2omp_part < c2omp_parts; c2omp_part++) {
        char *c2omp_free = c2omp_memory + -(unsigned long)c2omp_memory % 64 + c2omp_part * c2omp_bytes;
        HOLE_SOLVER_scratch *const c2omp_own = (HOLE_SOLVER_scratch *)(void *)c2omp_free;
        c2omp_free += (sizeof *c2omp_own + 63) / 64 * 64;
        for (c2omp_room = 0; c2omp_room < HOLE_ROOMS; c2omp_free += c2omp_rooms[c2omp_room++])
            c2omp_own->c2omp_rooms[c2omp_room] = c2omp_free;HOLE_FILL
        HOLE_SOLVER_share(c2omp_job, c2omp_own,
            c2omp_groups * c2omp_part / c2omp_parts * HOLE_STEP_LANES,
            c2omp_groups * (c2omp_part + 1) / c2omp_parts * HOLE_STEP_LANES);
    }
    __asm__ __volatile__("" : : "r"(c2omp_job) : "memory");
    __builtin_free(c2omp_memory);
    c2omp_done[0] = c2omp_groups * HOLE_STEP_LANES / c2omp_job->c2omp_count[1];
    c2omp_done[1] = c2omp_groups * HOLE_STEP_LANES % c2omp_job->c2omp_count[1];
}
#pragma GCC diagnostic pop
