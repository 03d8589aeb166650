// Subscripts that take real work to tell apart: padded, three-dimensional, tiled and strided.
#include <stdio.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define AT(i, j, k) (((i) * (m + 2) + (j)) * (p + 2) + (k))

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static int x[40000], y[40000], grid[60][60];

static void padded(int *a, int n, int m, int ld)
{
    for (int i = 0; i < n; i++) // expect: parallel
        for (int j = 0; j < m; j++)
            a[i * ld + j] = a[i * ld + j] * 3 % 1001 + i - j;
}

static void by_columns(int *a, int n, int m)
{
    for (int j = 0; j < m; j++) // expect: parallel
        for (int i = 1; i < n; i++)
            a[i * m + j] += a[(i - 1) * m + j] % 7;
}

static void halo(int *out, const int *in, int n, int m, int p)
{
    for (int i = 1; i <= n; i++) // expect: parallel
        for (int j = 1; j <= m; j++)
            for (int k = 1; k <= p; k++)
                out[AT(i, j, k)] = (in[AT(i - 1, j, k)] + in[AT(i, j + 1, k - 1)]) % 999;
}

static void tiled(int *a, int n, int tile)
{
    for (int start = 0; start < n; start += tile) // expect: parallel
        for (int i = start; i < MIN(start + tile, n); i++)
            a[i] += start % 11;
}

static void shifted(int *a, int n, int offset)
{
    for (int i = 0; i < n; i++) // expect: parallel
        a[i] = a[i + offset] + 1;
}

static void through_temporaries(int *a, unsigned rows, unsigned width)
{
    for (unsigned r = 0; r < rows; r++) { // expect: parallel
        int *row = a + r * width;
        for (unsigned c = 0; c < width; c++)
            row[c] ^= (int)(r + c);
    }
}

static void eliminate(int *a, int n)
{
    for (int k = 0; k < n; k++)
        for (int i = k + 1; i < n; i++) // expect: parallel
            for (int j = k + 1; j < n; j++)
                a[i * n + j] = (a[i * n + j] - a[i * n + k] * a[k * n + j]) % 101;
}

int main(void)
{
    for (int i = 0; i < 40000; i++)
        x[i] = i % 97;
    padded(x, 50, 30, 32);
    padded(x, 50, 30, 7);
    padded(x, 50, 30, 0);
    padded(x + 9000, 50, 30, -31);
    by_columns(x, 40, 50);
    halo(y, x, 10, 12, 14);
    halo(x, x, 10, 12, 14);
    tiled(x, 1000, 64);
    shifted(x, 1000, 1000);
    shifted(x, 1000, 999);
    shifted(x + 2000, 1000, -1000);
    shifted(x + 2000, 1000, -3);
    through_temporaries(x, 40, 33);
    eliminate(x, 30);
    for (int colour = 0; colour < 2; colour++)
        for (int i = 1 + colour; i < 59; i += 2) // expect: parallel
            for (int j = 0; j < 60; j++)
                grid[i][j] = grid[i - 1][j] + grid[i + 1][j] + i * j;
    show("x", x, sizeof x);
    show("y", y, sizeof y);
    show("grid", grid, sizeof grid);
    return 0;
}
