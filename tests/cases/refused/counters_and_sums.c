// Near misses of induction variables, reductions and pipelines.
#include <math.h>
#include <stdbool.h>
#include <stdio.h>

enum { N = 300, SIDE = 24 };
static int in[N], out[4 * N], grid[SIDE][SIDE];

static void show(const char *name, const int *data, int count)
{
    unsigned long hash = 5381;
    while (count--)
        hash = hash * 33 + (unsigned)*data++;
    printf("%s %lu\n", name, hash);
}

static void counters(int n)
{
    int at = 0, step = 1;
    unsigned char narrow = 0;
    for (int i = 0; i < n; i++) { // expect: serial
        if (in[i] % 3 == 0)
            continue;
        out[at++] = i;
    }
    for (int i = 0; i < n / 10; i++) { // expect: serial
        out[at] += i;
        at += step;
        step = 1 + in[i] % 2;
    }
    for (int i = 0; i < n; i++) // expect: serial
        out[narrow++] = i;
    show("counters", out, 4 * N);

    int left = n, *walker = out;
    while (left-- > 0) { // expect: serial
        *walker++ = left;
        left -= in[left] % 2;
    }
    for (int *end = out + n, *p = out; p < end; p++) { // expect: serial
        *p += 1;
        end -= *p % 2;
    }
    float drifting = 1e7f;
    for (int i = 0; i < n; i++) { // expect: serial
        drifting += 0.7f;
        out[i] += (int)drifting;
    }
    show("walks", out, 4 * N);
}

static void sums(int n)
{
    int bins[8] = {0}, best = -1, where = -1, changes = 0;
    bool parity = false;
    signed char lowest = 100;
    for (int i = 0; i < n; i++) // expect: serial
        out[i] = bins[in[i] % 8]++;
    for (int i = 0; i < n; i++) { // expect: serial
        bins[in[i] % 8] += 3;
        bins[i % 8] ^= 5;
    }
    for (int i = 0; i < n; i++) // expect: serial
        bins[(in[i] + bins[0]) % 8]++;
    show("ranks", out, N);
    show("bins", bins, 8);

    for (int i = 0; i < n; i++) // expect: serial
        if (in[i] > best) {
            best = in[i];
            changes++;
        }
    best = -1;
    for (int i = 0; i < n; i++) // expect: serial
        if (in[i] > best) {
            best = in[i];
            if (i % 2)
                where = i;
        }
    for (int i = 0; i < n; i++) // expect: serial
        parity -= in[i] % 2;
    for (int i = 0; i < n; i++) // expect: serial
        if (in[i] - 400 < lowest)
            lowest = (signed char)(in[i] - 400);
    printf("%d %d %d %d %d\n", best, where, changes, parity, lowest);

    const int *names[N] = {in};
    best = -1;
    for (int i = 0; i < n; i++) // expect: serial
        if (n - i > best) {
            best = n - i;
            where = *names[i];
        }
    printf("%d\n", where);

    int unset;
    for (int i = 0; i < N; i++) // expect: serial
        if (i == 3)
            unset = 1;
    printf("%d\n", unset);

    double peak = 0;
    for (int i = 0; i < n; i++) // expect: serial
        if (!((i == n / 2 ? NAN : in[i] * (n - i)) <= peak)) {
            peak = i == n / 2 ? NAN : in[i] * (n - i);
            where = i;
        }
    printf("%g %d\n", peak, where);
}

static void sweeps(int n)
{
    int carried = 0;
    for (int i = 1; i < n; i++) // expect: serial
        for (int j = 1; j < n - 1; j++)
            grid[i][j] = (grid[i - 1][j + 1] + grid[i][j - 1] + i) % 1001;
    for (int i = 1; i < n; i++) // expect: serial
        for (int j = n - 1; j > 0; j--)
            grid[i][j - 1] = (grid[i - 1][j / 2] + grid[i][j] + 1) % 1001;
    for (int i = 1; i < n; i++) // expect: serial
        for (int j = 1; j < n; j++)
            carried = grid[i][j] = (grid[i - 1][j] + carried) % 1001;
    int *flat = &grid[0][0];
    for (int i = 1; i < n; i++) // expect: serial
        for (int j = 0; j < n; j++)
            flat[i * n + j] = (flat[i * n + j - 1] + flat[(i - 1) * n + j]) % 1001;
    show("grid", flat, SIDE * SIDE);
}

int main(void)
{
    for (int i = 0; i < N; i++)
        in[i] = (i * 37 + i * i / 5) % 251;
    counters(N);
    sums(N);
    sweeps(SIDE);
    return 0;
}
