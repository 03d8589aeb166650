// Nests that hold a multiply's statement, but cannot be run as one.
#include <stdio.h>
#define N 24

static void show(const char *name, const void *data, size_t size)
{
    const unsigned char *bytes = data;
    unsigned long hash = 5381;
    while (size--)
        hash = hash * 33 + *bytes++;
    printf("%s %lu\n", name, hash);
}

static double A[N][N], B[N][N], C[N][N], flat[2 * N];
static float narrow[N][N];

int main(void)
{
    double s = 0, kept = 0;
    for (int i = 0; i < N; i++)
        for (int j = 0; j < N; j++) {
            A[i][j] = (i + j) % 3 - 1;
            B[i][j] = i == (j + 1) % N;
            narrow[i][j] = 1.0f / (float)(1 + i + j);
        }
    for (int i = 0; i < N; i++) /* scaled at every step */
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++) {
                C[i][j] *= 0.5;
                C[i][j] += A[i][k] * B[k][j];
            }
    for (int i = 0; i < N; i++) /* a triangle */
        for (int j = 0; j < N; j++)
            for (int k = 0; k <= i; k++)
                C[i][j] += A[i][k] * B[k][j];
    for (int i = 0; i < N; i++) /* the sum is never reset */
        for (int j = 0; j < N; j++) {
            for (int k = 0; k < N; k++)
                s += A[i][k] * B[k][j];
            C[i][j] += s;
        }
    for (int i = 0; i < N; i++) { /* it is reset only for each row */
        double t = 0;
        for (int j = 0; j < N; j++) {
            for (int k = 0; k < N; k++)
                t += A[i][k] * B[k][j];
            C[i][j] += t;
        }
    }
    for (int i = 0; i < N; i++) /* the sum is read afterwards */
        for (int j = 0; j < N; j++) {
            kept = 0;
            for (int k = 0; k < N; k++)
                kept += A[i][k] * B[k][j];
            C[i][j] += kept;
        }
    for (int i = 0; i < N; i++) /* it starts from an element that has just been computed */
        for (int j = 1; j < N; j++) {
            C[i][j] = C[i][j - 1];
            for (int k = 0; k < N; k++)
                C[i][j] += A[i][k] * B[k][j];
        }
    for (int i = 0; i < N; i++) /* the scale is an element of the result */
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                A[i][j] += A[3][3] * B[i][k] * B[k][j];
    for (int i = 0; i < N; i++) /* elements of the result coincide */
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                flat[i + j] += A[i][k] * B[k][j];
    for (int i = 0; i < N; i++) { /* without its temporary, the first i would be hidden */
        int row = i;
        for (int i = 0; i < N; i++) {
            C[row][i] += row;
            for (int k = 0; k < N; k++)
                C[row][i] += A[row][k] * B[k][i];
        }
    }
    show("C", C, sizeof C);
    for (int i = 0; i < N; i++) /* the operands are narrower than the sum */
        for (int j = 0; j < N; j++)
            for (int k = 0; k < N; k++)
                C[i][j] += narrow[i][k] * narrow[k][j];
    printf("%g %g %.12g\n", s, kept, C[5][7]);
    show("A", A, sizeof A);
    show("flat", flat, sizeof flat);
    return 0;
}
