/* A graph whose vertices own growing arrays of edges. The device writes the vertices, and all
 * memory comes from one wrapper of malloc(). */
// also: nvidia valgrind
#include <stdio.h>
#include <stdlib.h>

typedef struct vertex Vertex;

typedef struct {
    Vertex *to;
    double weight;
} Edge;

#pragma c2omp region
struct vertex {
    double rank, next_rank, place[2];
    int degree;
    Edge *edges;
    Vertex *nearest;
};

static void *allocate(size_t size)
{
    void *block = malloc(size);
    if (!block)
        exit(1);
    return block;
}

static void join(Vertex *from, Vertex *to, double weight)
{
    from->edges = realloc(from->edges, (size_t)(from->degree + 1) * sizeof *from->edges);
    from->edges[from->degree++] = (Edge){to, weight};
}

static double distance(const double *a, const double *b)
{
    return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]);
}

static Vertex *nearest_to(const Vertex *vertex)
{
    Vertex *best = NULL;
    for (const Edge *edge = vertex->edges; edge < vertex->edges + vertex->degree; edge++)
        if (!best ||
            distance(edge->to->place, vertex->place) < distance(best->place, vertex->place))
            best = edge->to;
    return best;
}

int main(void)
{
    const int n = 300;
    Vertex *all = allocate(n * sizeof *all);
    double *gaps = allocate(n * sizeof *gaps);
    Vertex **nearest = allocate(n * sizeof *nearest);
    int *steps = allocate(sizeof *steps);
    unsigned seed = 1;
    for (int i = 0; i < n; i++) {
        seed = seed * 1103515245u + 12345u;
        all[i] = (Vertex){.rank = 1, .place = {seed >> 8 & 255, seed >> 20}};
    }
    for (int i = 0; i < 4 * n; i++)
        join(&all[i % n], &all[(i * 7 + i / n + 1) % n], 0.1 * (1 + i % 4));

    for (*steps = 0; *steps < 5; ++*steps) {
        for (int i = 0; i < n; i++) { /* expect: offload */
            double sum = 0;
            for (int k = 0; k < all[i].degree; k++)
                sum += all[i].edges[k].weight * all[i].edges[k].to->rank;
            all[i].next_rank = 0.15 + 0.85 * sum;
        }
        for (int i = 0; i < n; i++) /* expect: offload */
            all[i].rank = all[i].next_rank;
        if (*steps == 2)
            join(&all[3], &all[9], 2);
        printf("%.6f\n", all[3].rank);
    }
    for (int i = 0; i < n; i++) { /* expect: offload */
        nearest[i] = nearest_to(&all[i]);
        gaps[i] = nearest[i]->rank;
    }
    for (int i = 0; i < n; i++) /* expect: offload */
        all[i].nearest = nearest[n - 1 - i];
    for (int i = 0; i < n; i += 37)
        printf("%d %.6f\n", (int)(all[i].nearest - all), gaps[i]);
    for (int i = 0; i < n; i++)
        free(all[i].edges);
    free(all);
    free(gaps);
    free(nearest);
    free(steps);
    return 0;
}
