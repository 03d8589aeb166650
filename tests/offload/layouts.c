// Structs with pointers, tables of rows, sparse rows, globals of callees and overlapping arguments.
// also: nvidia valgrind
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { N = 24 };

typedef struct {
    int n;
    double *now, *next;
    double weights[3];
} Field;

static double scale = 0.5, *bias, table[N];
static const double powers[] = {1, 2, 4};

static double adjusted(double x, int i)
{
    return sqrt(x * x + scale) + bias[i] + table[i] * powers[i % 3];
}

static void step(Field *f)
{
    for (int i = 1; i < f->n - 1; i++) // expect: offload
        f->next[i] = f->weights[0] * f->now[i - 1] + f->weights[2] * adjusted(f->now[i + 1], i);
    double *old = f->now;
    f->now = f->next;
    f->next = old;
}

static void spread(int n, double **from, double **to)
{
    for (int i = 1; i < n - 1; i++) // expect: offload
        for (int j = 1; j < n - 1; j++)
            to[i][j] = (from[i - 1][j] + from[i + 1][j] + from[i][j - 1] + from[i][j + 1]) / 4;
}

static void multiply(int n, const int *starts, const int *columns, const double *x, double *y)
{
    for (int i = 0; i < n; i++) { // expect: offload
        y[i] = 0;
        for (int k = starts[i]; k < starts[i + 1]; k++)
            y[i] += x[columns[k]];
    }
}

static void add(int n, const double *a, const double *b, double *sum)
{
    for (int i = 0; i < n; i++) // expect: offload
        sum[i] = a[i] + b[i] + (i > 0 ? a[i - 1] : 0);
}

static void show(const double *values, int count)
{
    for (int i = 0; i < count; i++)
        printf("%.10g\n", values[i]);
}

int main(void)
{
    Field field = {N, calloc(N, sizeof(double)), calloc(N, sizeof(double)), {0.25, 0, 0.125}};
    double *apart[N], **together = malloc(N * sizeof *together), *cells = calloc(N * N, sizeof *cells);
    int *starts = malloc((N + 1) * sizeof *starts), *columns = malloc(2 * N * sizeof *columns);
    bias = calloc(N, sizeof *bias);
    for (int i = 0; i < N; i++) {
        apart[i] = calloc(N, sizeof **apart);
        apart[i][i] = i;
        together[i] = cells + i * N;
    }
    for (int i = 0; i <= N; i++) // expect: offload
        starts[i] = i + i / 2;
    for (int i = 0; i < 2 * N; i++) // expect: offload
        columns[i] = i * 7 % N;

    for (int t = 0; t < 5; t++) {
        step(&field);
        scale += field.now[3];
        bias[t] = table[t + 1] = t;
        field.weights[0] /= 2;
        spread(N, apart, together);
        spread(N, together, apart);
        double *row = apart[t];
        apart[t] = apart[t + 5];
        apart[t + 5] = row;
        multiply(N, starts, columns, field.now, field.next);
        add(N - 4, field.next, field.next + 3, field.now + 1);
        add(N - 4, cells + N, cells + N + 1, cells + N + 2); /* this one runs on the host */
    }
    show(field.now, N);
    for (int i = 0; i < N; i++) {
        show(apart[i], N);
        free(apart[i]);
    }
    show(cells, N * N);
    return 0;
}
