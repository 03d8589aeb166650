#define N 8
void scale(double *a)
{
#pragma omp simd
    for (int i = 0; i < N; i++)
        a[i] *= 2 + i * 0.5;
}
