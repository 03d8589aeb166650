double square(double x);

void damp(int n, double *v)
{
    for (int i = 0; i < n; i++)
        v[i] /= 1 + square(v[i]);
}
