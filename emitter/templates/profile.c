/* Tells c2omp which loops are running. Its declarations have names of their own, so that they
   agree with any header, or none. */
__extension__ typedef unsigned long long c2omp_count;
extern int c2omp_open(const char *, int, ...) __asm__("open");
extern int c2omp_close(int) __asm__("close");
extern void *c2omp_map(void *, __SIZE_TYPE__, int, int, int, long) __asm__("mmap");
static c2omp_count c2omp_unseen[HOLE_WORDS];
static volatile c2omp_count *c2omp_tally = c2omp_unseen;
struct c2omp_visit {
    c2omp_count depth, trips;
    int loop;
};
__attribute__((__constructor__)) static void c2omp_attach(void)
{
    int file = c2omp_open(HOLE_PATH, HOLE_READ_WRITE);
    void *mapped = c2omp_map(0, sizeof c2omp_unseen, HOLE_PROTECTION, HOLE_SHARED, file, 0);
    if (mapped != (void *)-1)
        c2omp_tally = (c2omp_count *)mapped;
    c2omp_close(file);
}
__attribute__((__always_inline__)) static __inline__ struct c2omp_visit c2omp_enter(int loop)
{
    struct c2omp_visit visit;
    visit.depth = c2omp_tally[0];
    visit.trips = 0;
    visit.loop = loop;
    if (visit.depth < HOLE_DEPTH)
        c2omp_tally[1 + visit.depth] = (c2omp_count)loop;
    c2omp_tally[0] = visit.depth + 1;
    return visit;
}
__attribute__((__always_inline__)) static __inline__ void c2omp_leave(struct c2omp_visit *visit)
{
    c2omp_tally[0] = visit->depth;
    c2omp_tally[HOLE_FIRST_LOOP + HOLE_LOOP_WORDS * visit->loop] += 1;
    c2omp_tally[HOLE_FIRST_LOOP + HOLE_LOOP_WORDS * visit->loop + 1] += visit->trips;
}
