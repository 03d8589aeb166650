extern int offset;
#pragma omp threadprivate(offset)
extern double shifted[200000];

void fill(double *row, int n)
{
    for (int i = 0; i < n; i++)
        row[i] = i * 0.5;
}

static int moved(int i)
{
    return i + offset;
}

void shift(void)
{
    for (int i = 0; i < 200000; i++) // expect: serial
        shifted[i] = moved(i);
}
