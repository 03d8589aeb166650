// Floyd and Warshall's loops as people write them, on graphs with and without negative cycles.
// fp: exact
#include <limits.h>
#include <math.h>
#include <stdio.h>

enum { N = 70 };
#define MIN(a, b) ((a) < (b) ? (a) : (b))

static int d[N + 1][N + 1], hop[N + 1][N + 1], *rows[N + 1];
static double real[N * N];
static int i, j, k;

static void fill(int graph, int none)
{
    for (int r = 0; r <= N; r++) {
        rows[r] = d[N - r];
        for (int c = 0; c <= N; c++) {
            const int draw = (r * 37 + c * 101 + r * c) % 53;
            d[r][c] = r == c ? 0 : draw % 4 ? none : 1 + draw + (graph ? r % 9 * 3 - c % 9 * 3 : 0);
            hop[r][c] = c + 100 * r;
        }
    }
    if (graph == 2)
        d[N - 3][N - 3] = -1;
    for (int e = 0; e < N * N; e++)
        real[e] = d[e / N][e % N] == none ? INFINITY : d[e / N][e % N] / 3.0 + (e / N != e % N);
    if (graph == 3)
        real[5] = NAN;
}

static void show(void)
{
    unsigned sum = 0;
    double total = 0;
    for (int e = 0; e < (N + 1) * (N + 1); e++)
        sum = sum * 31 + d[e / (N + 1)][e % (N + 1)] * 7u + hop[e / (N + 1)][e % (N + 1)];
    for (int e = 0; e < N * N; e++)
        total += isfinite(real[e]) ? real[e] * (e % 13) : e % 5;
    printf("%u %a\n", sum, total);
}

static void with_global_indices(int n)
{
    for (k = 1; k <= n; k++) // expect: kernel
        for (i = 1; i <= n; i++)
            for (j = 1; j <= n; j++)
                d[i][j] = MIN(d[i][j], d[i][k] + d[k][j]);
    printf("%d %d %d\n", i, j, k);
}

static void with_next(int n, int dist[][N + 1], int next[][N + 1])
{
    for (int via = 0; via < n; ++via) // expect: kernel
        for (int u = 0; u < n; ++u)
            for (int v = 0; v < n; ++v)
                if (dist[u][via] != INT_MAX && dist[via][v] != INT_MAX &&
                    dist[u][v] > dist[u][via] + dist[via][v]) {
                    dist[u][v] = dist[u][via] + dist[via][v];
                    next[u][v] = next[u][via];
                }
}

static void with_previous(int n, int far)
{
    for (int via = 0; via < n; via++) { // expect: kernel
        for (int u = 0; u < n; u++) {
            const int first = d[u][via];
            int *const row = d[u];
            if (first >= far)
                continue;
            for (int v = 0; v < n; v++) {
                if (!(d[via][v] < far))
                    continue;
                const int sum = d[via][v] + first;
                if (sum < row[v]) {
                    hop[u][v] = hop[via][v];
                    row[v] = sum;
                }
            }
        }
    }
}

static void by_columns(int n)
{
    for (int via = 1; via < n; via++) // expect: kernel
        for (int v = 1; v < n; v++)
            for (int u = 1; u < n; u++)
                if (d[u][via] + d[via][v] < d[u][v]) {
                    d[u][v] = d[u][via] + d[via][v];
                    hop[u][v] = via;
                }
}

static int lesser(int a, int b)
{
    if (a > b)
        return b;
    return a;
}

static void relax(int n, int *row, int first, const int *second)
{
    for (int v = 0; v < n; v++)
        row[v] = lesser(row[v], first + second[v]);
}

static void with_helpers(int n)
{
    for (int via = 0; via < n; via++) // expect: kernel
        for (int u = 0; u < n; u++)
            relax(n, d[u], d[u][via], d[via]);
}

static void in_a_table(size_t n, int **table)
{
    for (size_t via = 0; via < n; via++) // expect: kernel
        for (size_t u = 0; u < n; u++)
            for (size_t v = 0; v < n; v++) {
                int best = table[u][v];
                if (table[u][via] + table[via][v] <= best)
                    best = table[u][via] + table[via][v];
                table[u][v] = best;
            }
}

static void flat(int n, int stride, double *w)
{
    for (int via = 0; via < n; via++) // expect: kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                w[u * stride + v] = fmin(w[u * stride + v], w[u * stride + via] + w[via * stride + v]);
}

static void of_variable_size(int n, double w[n][n])
{
    for (int via = 0; via < n; via++) // expect: kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                w[u][v] = w[u][v] < w[u][via] + w[via][v] ? w[u][v] : w[u][via] + w[via][v];
}

typedef struct {
    int size, *lengths, *previous;
} Graph;

static void in_a_struct(const Graph *g)
{
    const int n = g->size;
    for (int via = 0; via < n; via++) // expect: kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                if (g->lengths[u * n + via] + g->lengths[via * n + v] < g->lengths[u * n + v]) {
                    g->lengths[u * n + v] = g->lengths[u * n + via] + g->lengths[via * n + v];
                    g->previous[u * n + v] = g->previous[via * n + v];
                }
}

static int near_misses(int n)
{
    int changes = 0, last = 0;
    for (int u = 0; u < n; u++) // expect: no-kernel
        for (int v = 0; v < n; v++)
            for (int via = 0; via < n; via++)
                d[u][v] = MIN(d[u][v], d[u][via] + d[via][v]);
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                hop[u][v] = MIN(hop[u][v], hop[u][via] + hop[v][via]);
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n - 1; v++)
                d[u][v] = MIN(d[u][v], d[u][via] + d[via][v]);
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                if (d[u][via] + d[via][v] <= d[u][v]) {
                    d[u][v] = d[u][via] + d[via][v];
                    hop[u][v] = hop[via][v];
                }
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++) {
                if (d[u][via] + d[via][v] < d[u][v])
                    d[u][v] = d[u][via] + d[via][v];
                if (d[u][via] + d[via][v] < d[u][v])
                    hop[u][v] = via;
            }
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                if (hop[u][via] + hop[via][v] < hop[u][v]) {
                    hop[u][v] = hop[u][via] + hop[via][v];
                    changes++;
                }
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                if (real[u * n + via] + real[via * n + v] < real[u * n + v]) {
                    real[u * n + v] = real[u * n + via] + real[via * n + v];
                    last = via;
                }
    for (int via = 0; via < n; via++) // expect: no-kernel
        for (int u = 0; u < n; u++)
            for (int v = 0; v < n; v++)
                if (real[u * n + via] + real[via * n + v] > real[u * n + v])
                    real[u * n + v] = real[u * n + via] + real[via * n + v];
    return changes + last;
}

#define TRY(none, call) (fill(graph, none), call, show())

int main(void)
{
    for (int graph = 0; graph < 4; graph++) {
        TRY(9999, with_global_indices(N));
        TRY(INT_MAX, with_next(N, d, hop));
        TRY(9999, with_previous(N, 40));
        TRY(9999, by_columns(N));
        TRY(9999, with_helpers(N));
        TRY(9999, flat(N, N, real));
        TRY(9999, of_variable_size(N, (double(*)[N])real));
    }
    const int graph = 0;
    TRY(9999, (in_a_struct(&(Graph){N + 1, (int *)d, (int *)hop}), in_a_struct(&(Graph){0})));
    TRY(9999, in_a_table(N, rows));
    TRY(9999, (rows[3] = rows[40], in_a_table(N, rows)));
    TRY(9999, flat(N, N / 2, real));
    TRY(9999, with_next(N, d, d));
    TRY(9999, (with_next(0, NULL, NULL), with_next(1, d, hop), with_global_indices(0)));
    TRY(INT_MAX, (with_next(N, d, hop), with_next(N, d, NULL)));
    TRY(9999, printf("%d\n", near_misses(N / 2)));
    return 0;
}
