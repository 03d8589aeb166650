// The six orders of a multiply, with sizes that another build changes.
// also-build: -DM=9 -DN=71 -DK=30
#include <stdio.h>
#ifndef M
#define M 37
#define N 41
#define K 53
#endif

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static double A[M][K], B[K][N], C[M][N];

int main(void)
{
    for (int k = 0; k < K; k++) {
        for (int i = 0; i < M; i++)
            A[i][k] = (i * 3 + k) % 7 - 2.5;
        for (int j = 0; j < N; j++)
            B[k][j] = (k + j * 5) % 11;
    }
    for (int i = 0; i < M; i++) // expect: kernel
        for (int j = 0; j < N; j++)
            for (int k = 0; k < K; k++)
                C[i][j] += A[i][k] * B[k][j];
    for (int i = 0; i < M; i++) // expect: kernel
        for (int k = 0; k < K; k++)
            for (int j = 0; j < N; j++)
                C[i][j] += A[i][k] * B[k][j];
    for (int j = 0; j < N; j++) // expect: kernel
        for (int i = 0; i < M; i++)
            for (int k = 0; k < K; k++)
                C[i][j] += A[i][k] * B[k][j];
    for (int j = 0; j < N; j++) // expect: kernel
        for (int k = 0; k < K; k++)
            for (int i = 0; i < M; i++)
                C[i][j] += A[i][k] * B[k][j];
    for (int k = 0; k < K; k++) // expect: kernel
        for (int i = 0; i < M; i++)
            for (int j = 0; j < N; j++)
                C[i][j] += A[i][k] * B[k][j];
    for (int k = 0; k < K; k++) // expect: kernel
        for (int j = 0; j < N; j++)
            for (int i = 0; i < M; i++)
                C[i][j] += A[i][k] * B[k][j];
    show("C", C, sizeof C);
    return 0;
}
