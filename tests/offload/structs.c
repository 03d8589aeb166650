// A callee's own struct and array do not send its caller's data home, and members may be reached in
// any way.
// launches: 30
// bytes-to: 200 * (24 + 8 + 4 + 4) + 10 * 100 + 100
// bytes-from: 200 * 24 + 10 * 8
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 200 };

typedef struct {
    double x, v, mass;
} Body;

typedef struct {
    int count;
    double step;
} Setup;

typedef struct {
    int order, *first, *column;
    double *entry;
} Sparse;

static Body moved(Body body, double step)
{
    body.x += step * body.v;
    return body;
}

static double advance(const Setup setup, Body *bodies, const Sparse *springs)
{
    double pull[N], least = DBL_MAX;
    for (int i = 0; i < springs->order; i++) { // expect: offload
        pull[i] = 0;
        for (int k = springs->first[i]; k < springs->first[i + 1]; k++)
            pull[i] += springs->entry[k] * bodies[springs->column[k]].x;
    }
    for (int i = 0; i < setup.count; i++) { // expect: offload
        (bodies + i)->v += pull[i];
        (*(bodies + i)).x = moved(bodies[i], setup.step).x;
    }
    for (int i = 0; i < setup.count; i++) { // expect: offload
        const double gap = i ? bodies[i].x : DBL_MAX;
        if (gap < least)
            least = gap;
    }
    return least;
}

int main(void)
{
    Body *bodies = calloc(N, sizeof *bodies);
    Sparse springs = {N, calloc(N + 1, sizeof(int)), calloc(N, sizeof(int)), calloc(N, sizeof(double))};
    for (int i = 0, at = 1; i < N; i++, at = at * 7 % 199) {
        bodies[i].x = at;
        springs.first[i + 1] = i + 1;
        springs.column[i] = at;
        springs.entry[i] = -0.01;
    }
    for (int t = 0; t < 10; t++)
        printf("%.10g\n", advance((Setup){N, 0.5}, bodies, &springs));
    for (int i = 0; i < N; i += 37)
        printf("%.10g\n", bodies[i].x);
    return 0;
}
