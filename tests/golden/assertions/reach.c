/* Which loops does each assertion reach? */
#pragma c2omp pure
double weight(int k);

#pragma c2omp noalias(a, b)
void nest(int n, double *a, double *b, int *index)
{
#pragma c2omp assume(n > 0)
    double t[4];
#pragma c2omp independent private(t), injective(index)
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[index[i]] += b[j] * t[0];
    if (n)
#pragma c2omp serial
        for (int i = 0; i < n; i++) {
            double *a = b; /* not the `a` that noalias speaks of */
            while (a < b + n)
                *a++ = 0;
        }
#if 0
#pragma c2omp nonsense
#endif
}

#define SERIAL _Pragma("c2omp serial")
SERIAL void all_serial(int n, double *a)
{
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            a[j] = i;
}

void first_loop_only(n, a, b)
double *a, *b;
{
#pragma c2omp noalias(a, b) assume(n > 1)
    for (int i = 0; i < n; i++)
        a[i] = b[i];
    for (int i = 0; i < n; i++)
        b[i] = a[i];
}
