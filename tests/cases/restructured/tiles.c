/* The moves that cut loops into tiles. No sum may change its order, and macros keep their meaning.
 * // fp: exact
 * // options: --force-restructure=3 --restructure=tile
 * // options: --force-restructure=1 --restructure=lanes
 * // options: --force-restructure=1 --restructure=jam
 * // options: --force-restructure=1 --restructure=gather */
#include <stdio.h>

#define N 13
#define AT(matrix, row, column) matrix[(row) * n + (column)]
#define HALF(x) ((x) / 2)
#define EACH(index) for (int index = 0; index < n; index++)

static double a[N * N], b[N * N], x[N], y[N], planes[3][N * N];
static struct {
    double place, speed;
    char tag;
} bodies[N];
static unsigned state = 1;

void transpose(int n, const double *from, double *to)
{
    for (int i = 0; i < n; i++) /* expect: restructured "tiled" */
        EACH(j) AT(to, j, i) += HALF(AT(from, i, j));
}

/* Each lane needs a `level` of its own. */
void smooth_rows(int n)
{
    for (int row = 0; row < n; row++) { /* expect: restructured "row moved innermost" */
        double level = x[row];
        for (int t = 0; t < n; t++) { /* expect: restructured "temporaries expanded" */
            level = HALF(level) + AT(a, row, t);
            AT(b, row, t) = level;
        }
        y[row] = level;
    }
}

void add_columns(int n)
{
    for (int i = 0; i < n; i++) /* expect: restructured "i unrolled and jammed" */
        for (int j = 1; j < n; j++)
            y[j] += AT(a, i, j) * x[i];
}

void reads_up_and_right(int n)
{
    for (int i = 1; i < n; i++)                       /* expect: not "tiled" */
        for (int j = 0; j < n - 1; j++)               /* expect: not "moved" */
            AT(a, i, j) += HALF(AT(a, i - 1, j + 1)); /* expect: not "jammed" */
}

void sums_everything(int n)
{
    double total = 0;
    for (int i = 0; i < n; i++)          /* expect: not "tiled" */
        for (int j = 0; j < n; j++)      /* expect: not "moved" */
            total += AT(a, j, i) * x[j]; /* expect: not "jammed" */
    y[0] = total;
}

void knows_its_line(int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            AT(b, j, i) += __LINE__;
    y[1] += __LINE__;
}

void drift(int n)
{
    for (int i = 0; i < n; i++) /* expect: restructured "strips; operands copied" */
        bodies[i].place += HALF(bodies[i].speed) + x[i];
}

void follow(int n)
{
    for (int i = 1; i < n; i++) /* expect: not "copied" */
        bodies[i].speed += HALF(bodies[i - 1].speed) + x[i];
}

/* The `if` keeps the outer loop out of the new nest. */
void inside_threads(int n)
{
    for (int p = 0; p < 3; p++) /* expect: parallel */
        if (p != n % 4)
            for (int i = 0; i < n; i++) /* expect: restructured "tiled" */
                for (int j = 0; j < n; j++)
                    AT(planes[p], j, i) += AT(a, i, j) * p;
}

/* So `transpose` is called both on threads and off them. */
void calls_on_threads(int n)
{
    for (int p = 0; p < 3; p++) /* expect: parallel */
        transpose(n, b, planes[p]);
}

static void scramble(double *value)
{
    union {
        double number;
        unsigned halves[2];
    } bits = {*value};
    state = (state ^ state >> 15) * 69069 + bits.halves[0] + 3 * bits.halves[1] + 1;
    *value = state / 3e9;
}

/* Prints a hash of every bit of the data, and scrambles them for the next nest. */
static void show(void)
{
    for (int at = 0; at < N * N; at++) {
        double *const values[] = {a + at,
                                  b + at,
                                  x + at % N,
                                  y + at % N,
                                  planes[0] + at,
                                  planes[1] + at,
                                  planes[2] + at,
                                  &bodies[at % N].place,
                                  &bodies[at % N].speed};
        for (int i = 0; i < 9; i++)
            scramble(values[i]);
    }
    printf("%u at line %d\n", state, __LINE__);
}

int main(void)
{
    static void (*const nests[])(int) = {smooth_rows,     add_columns,    reads_up_and_right,
                                         sums_everything, knows_its_line, drift,
                                         follow,          inside_threads, calls_on_threads};
    show();
    for (int n = 0; n <= N; n++) {
        for (int i = 0; i < 9; i++) {
            nests[i](n);
            show();
        }
        transpose(n, a, b);
        transpose(n, a, a);
        show();
    }
    return 0;
}
