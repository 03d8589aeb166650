/* Transforms that go back and forth between two buffers, in strips, by recursion, or on integers. */
// rehearsals: 11101111
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 32, STRIP = 4 };

typedef struct {
    double x, y;
} Point;

static int is_tracing;

static void pass(int groups, int size, int width, int from_row, Point from[][from_row], int to_row,
                 Point to[][to_row])
{
    for (int g = 0; g < groups; g++) {
        const double c = cos(3.141592653589793 * g / groups), s = sin(3.141592653589793 * g / groups);
        for (int k = 0; k < size; k++)
            for (int lane = 0; lane < width; lane++) {
                const Point a = from[g * size + k][lane], b = from[(g + groups) * size + k][lane];
                const Point d = {a.x - b.x, a.y - b.y};
                to[2 * g * size + k][lane] = (Point){a.x + b.x, a.y + b.y};
                to[(2 * g + 1) * size + k][lane] = (Point){c * d.x + s * d.y, c * d.y - s * d.x};
            }
    }
}

static void transform_strip(int n, int width, int row, void *first)
{
    static Point spare[LONGEST][STRIP + 1];
    Point(*lines)[row] = first;
    if (is_tracing)
        puts("strip");
    for (int size = 1; size < n; size *= 4) {
        pass(n / 2 / size, size, width, row, lines, STRIP + 1, spare);
        if (2 * size < n)
            pass(n / 4 / size, 2 * size, width, STRIP + 1, spare, row, lines);
        else
            for (int i = 0; i < n; i++)
                memcpy(lines[i], spare[i], width * sizeof(Point));
    }
}

static void transform_columns(int planes, int rows, int columns, Point grid[planes][rows][columns])
{
    for (int p = 0; p < planes; p++) // expect: parallel
        for (int c = 0; c < columns; c += STRIP)
            transform_strip(rows, columns - c < STRIP ? columns - c : STRIP, columns, &grid[p][0][c]);
}

static void transform_strips(int rows, int columns, Point *grid)
{
    for (int c = 0; c < columns; c += STRIP) { // expect: parallel
        int end = c + STRIP;
        if (end > columns)
            end = columns;
        for (int line = c; line < end; line++)
            transform_strip(rows, 1, columns, grid + line);
    }
}

static void hadamard(long *data, long *work, size_t n)
{
    long *from = data, *to = work;
    int is_in_work = 0;
    for (size_t size = 1; size < n; size <<= 1) {
        long *old = from;
        for (size_t i = 0; i < n / 2; i++) {
            const size_t at = i / size * 2 * size + i % size;
            to[at] = from[i] + from[i + n / 2];
            to[at + size] = from[i] - from[i + n / 2];
        }
        from = to;
        to = old;
        is_in_work = !is_in_work;
    }
    for (size_t i = 0; is_in_work && i < n; i++)
        data[i] = work[i];
}

static void hadamard_rows(long *table, size_t rows, size_t n, long *work)
{
    for (size_t r = 0; r < rows; r++) // expect: parallel
        hadamard(table + r * n, work, n);
}

static void halve(double *x, int n)
{
    if (n < 2)
        return;
    for (double *p = x, *q = x + n / 2; q < x + n; p++, q++) {
        const double a = *p, b = *q;
        *p = a + b;
        *q = a - b;
    }
    halve(x, n / 2);
    halve(x + n / 2, n / 2);
}

static void halve_rows(int rows, int n, double table[rows][n])
{
    for (int r = 0; r < rows; r++) // expect: parallel
        halve(table[r], n);
}

static void with_own_buffer(long *table, int rows, int n)
{
    for (int r = 0; r < rows; r++) { // expect: parallel
        long *work = malloc(n * sizeof *work);
        if (!work) {
            perror("malloc");
            exit(1);
        }
        hadamard(&table[r * n], work, n);
        free(work);
    }
}

int main(int argc, char **argv)
{
    static Point grid[3 * LONGEST * 12];
    static long table[6 * 16], work[16];
    static double reals[7][8];
    (void)argv;
    is_tracing = argc > 1;
    for (int i = 0; i < 3 * LONGEST * 12; i++)
        grid[i] = (Point){i * 7 % 5, i % 3};
    transform_columns(3, 32, 10, (void *)grid);
    transform_columns(5, 16, 3, (void *)grid);
    transform_strips(8, 24, grid);
    transform_strips(8, 22, grid); /* the last strip is short, so the rehearsal fails */
    is_tracing = 1;
    transform_columns(2, 4, 5, (void *)grid);
    for (int i = 0; i < 3 * LONGEST * 12; i += 17)
        printf("%.6f %.6f\n", grid[i].x, grid[i].y);

    for (int i = 0; i < 6 * 16; i++)
        table[i] = i * i % 13;
    hadamard_rows(table, 6, 16, work);
    hadamard_rows(table, 12, 8, work);
    with_own_buffer(table, 12, 8);
    for (int i = 0; i < 6 * 16; i++)
        printf("%ld %ld\n", table[i], work[i % 16]);

    for (int i = 0; i < 7 * 8; i++)
        reals[i / 8][i % 8] = i * 5 % 9;
    halve_rows(7, 8, reals);
    for (int i = 0; i < 7 * 8; i++)
        printf("%.1f\n", reals[i / 8][i % 8]);
    return 0;
}
