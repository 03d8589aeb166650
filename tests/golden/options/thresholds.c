// flags: --restructure=none
#ifndef N
#define N 10
#endif
double a[N][N], small[20];

void fill(double *p, int from, int to)
{
    for (int i = 0; i < 20; i++)
        small[i] += 1;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < i; j++)
            a[i][j] *= 2;
    for (int i = from; i < to; i++) {
        p[i] += 1;
#ifdef CHECK
        if (p[i] > 9)
            break;
#endif
    }
}

/* An inner loop that can stop early counts for little, however far its bound is. */
void search(int *restrict found, const int *restrict key, int n)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n && key[j] != i; j++)
            found[i] = j;
}

/* Compilers vectorize the first two unasked, so these need more work than the third. */
void streams(int n, float *restrict floats, double *restrict doubles)
{
    for (int i = 0; i < n; i++)
        floats[i] *= 2;
    for (int i = 0; i < n; i++)
        doubles[i] *= 2;
    for (int i = 0; i < n; i++)
        doubles[8 * i] *= 2;
}
