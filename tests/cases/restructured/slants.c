/* Blocks, and the moves that slant the iterations. This file's lines end in CR LF.
 * // options: --force-restructure=10 --restructure=blocks --kernels=none
 * // options: --force-restructure=1 --restructure=time
 * // options: --force-restructure=8 --restructure=tile,wavefront
 * // options: --force-restructure=1 --restructure=diagonal */
#include <stdio.h>

enum { N = 14 };
static unsigned a[N][N], b[N][N], state = 1;

void eliminate(int n)
{
    for (int i = 0; i < n; i++) // expect: restructured "i, j and k blocked"
        for (int k = 0; k < i; k++)
            for (int j = 0; j < n; j++)
                a[i][j] -= b[i][k] * a[k][j]; // a row that is finished
}

void feeds_back(int n)
{
    for (int i = 0; i < n; i++) // expect: not "blocked"
        for (int j = 0; j < n; j++)
            for (int k = 0; k < n; k++)
                a[i][j] += a[i][k] * a[k][j] >> 3;
}

void diffuse(int n)
{
    for (int t = 0; t < n / 2; t++) { // expect: restructured "tiled through the steps of t"
        for (int i = 1; i < n - 1; i++)
            b[0][i] = a[0][i - 1] + 3 * a[0][i + 1];
        // and back again
        for (int i = 1; i < n - 1; i++)
            a[0][i] = b[0][i - 1] ^ b[0][i + 1] >> 1;
    }
}

// No slant is steep enough.
void mirror(int n)
{
    for (int t = 0; t < 5; t++) { // expect: not "through the steps"
        for (int i = 0; i < n; i++)
            b[0][i] += 3 * a[0][n - 1 - i];
        for (int i = 0; i < n; i++)
            a[0][i] += b[0][i] >> 1;
    }
}

void sweep(int n)
{
    for (int i = 1; i < n; i++)     // expect: restructured "tiles run in waves"
        for (int j = 1; j < n; j++) // expect: restructured "j skewed by i"
            a[i][j] += 3 * a[i - 1][j] + (a[i][j - 1] >> 1);
}

void reaches_far_right(int n)
{
    for (int i = 1; i < n; i++)         // expect: not "in waves"
        for (int j = 1; j < n - 3; j++) // expect: not "skewed"
            a[i][j] += 3 * a[i - 1][j + 3] + (a[i][j - 1] >> 1);
}

// Prints a hash of all the data, and scrambles them for the next nest.
static void show(void)
{
    for (int at = 0; at < N * N; at++) {
        a[at / N][at % N] = state = state * 69069 + a[at / N][at % N];
        b[at / N][at % N] = state = (state ^ state >> 15) * 69069 + b[at / N][at % N];
    }
    printf("%u at line %d\n", state, __LINE__);
}

int main(void)
{
    static void (*const nests[])(int) = {eliminate, feeds_back, diffuse,
                                         mirror,    sweep,      reaches_far_right};
    show();
    for (int n = 0; n <= N; n++)
        for (int i = 0; i < 6; i++) {
            nests[i](n);
            show();
        }
    return 0;
}
