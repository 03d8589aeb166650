/* paths_check.c - kernels/paths.c against the plain loops, bit for bit, with every engine. */
#define C2OMP_PATHS_THREAD_NODES 20
#include "kernels/paths.c" /* NOLINT(bugprone-suspicious-include) */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIMIT = 5000, FIRST_LABEL = 3 };

typedef enum { GRAPH_POSITIVE, GRAPH_NEGATIVE_EDGES, GRAPH_NEGATIVE_CYCLE, GRAPH_KINDS } Graph;

typedef struct {
    HOLE_REAL *lengths;
    int *hops;
} Matrices;

static Matrices make(long n, Graph graph)
{
    const size_t cells = n ? (size_t)(n * n) : 1;
    const Matrices made = {malloc(cells * sizeof(HOLE_REAL)), malloc(cells * sizeof(int))};
    unsigned state = (unsigned)n;
    if (!made.lengths || !made.hops)
        exit(1);
    for (long i = 0; i < n; i++)
        for (long j = 0; j < n; j++) {
            state = state * 1664525 + 1013904223;
            const int draw = (int)(state >> 20), slope = graph ? (int)(i % 50 - j % 50) : 0;
            made.lengths[i * n + j] = i == j ? 0
                                      : draw % 5
                                          ? (HOLE_REAL)(LIMIT + draw % 2)
                                          : (HOLE_REAL)(1 + draw % 97) / 3 + (HOLE_REAL)slope;
            made.hops[i * n + j] = draw;
        }
    if (graph == GRAPH_NEGATIVE_CYCLE && n > 2)
        made.lengths[(n - 2) * (n + 1)] = -1;
    return made;
}

static int is_useless(int form, int test, HOLE_REAL leg)
{
    return (form & test) && (form & c2omp_paths_test_below ? leg >= LIMIT : leg == LIMIT);
}

static void take_steps(Matrices m, long n, long steps, int form)
{
    for (long k = 0; k < steps; k++)
        for (long i = 0; i < n; i++)
            for (long j = 0; j < n; j++) {
                const HOLE_REAL first = m.lengths[i * n + k], second = m.lengths[k * n + j];
                if (is_useless(form, c2omp_paths_test_first, first) ||
                    is_useless(form, c2omp_paths_test_second, second) ||
                    !(first + second < m.lengths[i * n + j]))
                    continue;
                m.lengths[i * n + j] = first + second;
                if (form & c2omp_paths_any_hop)
                    m.hops[i * n + j] = form & c2omp_paths_next       ? m.hops[i * n + k]
                                        : form & c2omp_paths_previous ? m.hops[k * n + j]
                                                                      : (int)k + FIRST_LABEL;
            }
}

static void check(c2omp_paths_engine *engine, long n, Graph graph, int form)
{
    const Matrices got = make(n, graph), want = make(n, graph);
    c2omp_paths_job job = {{(char *)got.lengths, (char *)(got.lengths + n), 0},
                           {(char *)got.hops, (char *)(got.hops + n), 0},
                           .nodes = n,
                           .first_label = FIRST_LABEL,
                           .form = form,
                           .limit = LIMIT};
    if (!job.lengths.second || !job.hops.second)
        abort(); /* they would be taken for tables of rows */
    const long steps = c2omp_paths_run(&job, engine, n);
    take_steps(want, n, steps, form);
    if (steps != (n < 2                                    ? 0
                  : graph == GRAPH_NEGATIVE_CYCLE && n > 2 ? n - 2
                                                           : n) ||
        memcmp((char *)got.lengths, (char *)want.lengths, (size_t)(n * n) * sizeof(HOLE_REAL)) !=
            0 ||
        memcmp(got.hops, want.hops, (size_t)(n * n) * sizeof(int)) != 0) {
        printf("wrong after %ld steps of %ld, with graph %d and form %d\n", steps, n, graph, form);
        exit(1);
    }
    free(got.lengths);
    free(got.hops);
    free(want.lengths);
    free(want.hops);
}

static void check_engine(c2omp_paths_engine *engine)
{
    enum { TESTS = c2omp_paths_test_first | c2omp_paths_test_second };
    static const int forms[] = {0, TESTS, TESTS | c2omp_paths_test_below | c2omp_paths_next,
                                c2omp_paths_test_first | c2omp_paths_previous,
                                c2omp_paths_test_second | c2omp_paths_via};
    static const long sizes[] = {0, 1, 2, 3, 17, 67};
    for (size_t f = 0; f < sizeof forms / sizeof *forms; f++)
        for (size_t s = 0; s < sizeof sizes / sizeof *sizes; s++)
            for (Graph graph = GRAPH_POSITIVE; graph < GRAPH_KINDS; graph++)
                check(engine, sizes[s], graph, forms[f]);
}

/* With a NaN or a negative zero, the ways to write a minimum differ. */
static void check_refusal(double length)
{
    HOLE_REAL lengths[] = {0, 1, (HOLE_REAL)length, 0};
    int hops[4] = {0};
    if (c2omp_paths(2, 2, 0, 0, 0, lengths, lengths + 2, 0, hops, hops + 2, 0)) {
        printf("took a length of %g\n", length);
        exit(1);
    }
}

int main(void)
{
    check_engine(c2omp_paths_plain);
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2"))
        check_engine(c2omp_paths_avx2);
#endif
    check_engine(c2omp_paths_best_engine());
    check(c2omp_paths_best_engine(), C2OMP_PATHS_STRIP + 5, GRAPH_NEGATIVE_EDGES,
          c2omp_paths_previous);
    if (C2OMP_PATHS_IS_REAL) {
        check_refusal(__builtin_nan(""));
        check_refusal(-0.0);
        check_refusal(-__builtin_inf());
    }
    return 0;
}
