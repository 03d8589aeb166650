// Time loops as people write them, each of which is blocked in time.
// fp: exact
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define N 400
#define AT(i, j) ((i) * m + (j))
#define SWAP(type, a, b) do { type spare = a; a = b; b = spare; } while (0)

static double *filled(size_t count)
{
    double *cells = malloc(count * sizeof *cells);
    for (size_t i = 0; i < count; i++)
        cells[i] = (double)((i * 7 + count) % 23) / 8;
    return cells;
}

static void show(const char *name, const double *cells, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += cells[i] * (double)(i % 89 + 1);
    printf("%s %.17g\n", name, sum);
}

static void three_buffers(size_t n, int steps)
{
    double *past = filled(n), *now = filled(n + 1), *next = filled(n + 2), *spare, clock = 0;
    int t;
    for (t = 1; t <= steps; t++) { // expect: restructured "buffers swapped"
        for (size_t i = 1; i + 1 < n; i++)
            next[i] = 2 * now[i] - past[i] + 0.25 * (now[i - 1] - 2 * now[i] + now[i + 1]);
        next[0] = clock;
        next[n - 1] = next[n - 2];
        clock += 0.125;
        spare = past, past = now, now = next, next = spare;
    }
    printf("%d %g ", t, clock);
    show("three buffers", now, n);
    free(past), free(now), free(next);
}

static void relax(int n, int m, const double *from, double *to);

static void later_helper(int n, int m, int steps)
{
    double *a = filled((size_t)n * m), *b = filled((size_t)n * m + 1);
    int t = 0;
    while (t < steps) { // expect: restructured "buffers swapped"
        relax(n, m, a, b);
        SWAP(double *, a, b);
        t++;
    }
    show("later helper", a, (size_t)n * m);
    free(a), free(b);
}

static void relax(int n, int m, const double *from, double *to)
{
    int i, j;
    double sum;
    for (i = 1; i < n - 1; i++)
        for (j = 1; j < m - 1; j++) {
            sum = from[AT(i - 1, j)] + from[AT(i + 1, j)] + from[AT(i, j - 1)] + from[AT(i, j + 1)];
            to[AT(i, j)] = sum / 4;
        }
}

static void copied_back(int n, int m, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "blocks of the steps"
        relax(n, m, a, b);
        memcpy(a, b, sizeof(double) * n * m);
    }
}

static double around(const double *u, int i, int j)
{
    return u[(i - 1) * N + j] + u[(i + 1) * N + j];
}

static void copied_in_one_loop(int cells, int steps, double *a, double *b)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "blocks of the steps"
        for (int i = 1; i < N - 1; i++)
            for (int j = 0; j < N; j++)
                b[i * N + j] = around(a, i, j) / 2;
        for (int j = 0; j < N; j++)
            b[j] = b[(N - 1) * N + j] = t;
        for (int k = 0; k < cells; k++)
            a[k] = b[k];
    }
}

static void rows_of_any_length(int n, int steps, double (*a)[n], double (*b)[n], double *probe)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "buffers swapped"
        for (int i = 2; i < n - 2; i++)
            for (int j = 2; j < n - 2; j++)
                b[i][j] = (a[i - 2][j] + a[i + 2][j] + a[i][j - 1] + a[i + 1][j + 1]) / 4;
        b[n / 2][3] += 1;
        probe[t] = b[n / 2 + 1][4];
        double(*spare)[n] = a;
        a = b;
        b = spare;
    }
}

static double levels[2][N][N], plate[N][N], scratch[N][N];

static void by_parity(int steps)
{
    for (int t = 0; t < steps; t++) // expect: restructured "blocks of the steps"
        for (int i = 1; i < N - 1; i++)
            for (int j = 1; j < N - 1; j++)
                levels[(t + 1) % 2][i][j] =
                    (levels[t % 2][i - 1][j] + levels[t % 2][i + 1][j] + levels[t % 2][i][j + 1]) / 3;
}

static int by_flag(int steps)
{
    int now = 0;
    for (int t = 0; t < steps; t++) { // expect: restructured "blocks of the steps"
        const int next = 1 - now;
        for (int i = 1; i < N - 1; i++)
            for (int j = 1; j < N - 1; j++)
                levels[next][i][j] = (levels[now][i - 1][j] + levels[now][i + 1][j - 1]) / 2;
        now = next;
    }
    return now;
}

static void whole_array_copied(int steps)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "blocks of the steps"
        memcpy(scratch, plate, sizeof plate);
        for (int i = 1; i < N - 1; i++)
            for (int j = 1; j < N - 1; j++)
                plate[i][j] = (scratch[i - 1][j] + scratch[i + 1][j] + scratch[i][j + 1]) / 3;
    }
}

static void colour(int n, int parity)
{
    for (int i = 1; i < n - 1; i++)
        for (int j = 1 + (i + parity) % 2; j < n - 1; j += 2)
            plate[i][j] = (plate[i - 1][j] + plate[i + 1][j] + plate[i][j - 1] + plate[i][j + 1]) / 4;
}

static void red_and_black(int n, int steps)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "blocks of the steps"
        colour(n, 0);
        colour(n, 1);
    }
}

struct box {
    int side, steps_taken;
    double *old, *new;
};

static void advance(struct box *box)
{
    const int n = box->side;
    for (int z = 1; z < n - 1; z++)
        for (int y = 1; y < n - 1; y++)
            for (int x = 1; x < n - 1; x++) {
                const int c = (z * n + y) * n + x;
                box->new[c] = (box->old[c - n * n] + box->old[c + n * n + n] + box->old[c - n] + box->old[c + 1]) / 4;
            }
    SWAP(double *, box->old, box->new);
    box->steps_taken++;
}

static void in_a_record(struct box *box, int steps)
{
    for (int t = 0; t < steps; t++) // expect: restructured "buffers swapped"
        advance(box);
}

static double **grid, **next_grid;
static int rows;

static void update(void)
{
    for (int i = 1; i <= rows; i++)
        for (int j = 1; j <= rows; j++)
            next_grid[i][j] = (grid[i - 1][j] + grid[i + 1][j] + grid[i][j - 1]) / 3;
}

static void reflect(double **cells)
{
    for (int j = 1; j <= rows; j++) {
        cells[0][j] = cells[1][j];
        cells[rows + 1][j] = cells[rows][j];
    }
    for (int i = 0; i <= rows + 1; i++)
        cells[i][0] = cells[i][1];
}

static void turn(void)
{
    SWAP(double **, grid, next_grid);
}

static void in_globals(int steps)
{
    for (int t = 0; t < steps; t++) { // expect: restructured "buffers swapped"
        update();
        reflect(next_grid);
        turn();
    }
}

int main(int argc, char **argv)
{
    (void)argv;
    const int n = 399 + argc, steps = 14 + argc;
    double *a = filled(N * N), *b = filled(N * N + 1), probe[32] = {0};
    three_buffers((size_t)n * n, steps);
    later_helper(n, n - 3, steps);
    copied_back(n, n - 1, steps, a, b);
    copied_in_one_loop(n * n, steps, a, b);
    rows_of_any_length(n, steps, (void *)a, (void *)b, probe);
    show("probe", probe, 32);
    memcpy(levels[0], a, sizeof plate);
    by_parity(steps);
    memcpy(plate, levels[by_flag(steps)], sizeof plate);
    whole_array_copied(steps);
    red_and_black(n, steps);
    memcpy(a, plate, sizeof plate);
    struct box box = {53 + argc, 0, a, b};
    in_a_record(&box, steps);
    printf("%d ", box.steps_taken);
    show("record", box.old, N * N);

    rows = n - 2;
    grid = malloc(N * sizeof *grid);
    next_grid = malloc(N * sizeof *grid);
    for (int i = 0; i < N; i++) {
        grid[i] = a + i * N;
        next_grid[i] = b + i * N;
    }
    in_globals(steps);
    show("globals", grid[0], N * N);
    free(grid), free(next_grid), free(a), free(b);
    return 0;
}
