/* Nearly all the time goes to a nest whose outer loop has 3 trips, which only a run can tell. */
#include <stdlib.h>

static double *values;

static void clear(int count)
{
    for (int i = 0; i < count; i++)
        values[i] = i;
}

static void refine(int planes, int size)
{
    for (int p = 0; p < planes; p++)
        for (int i = 0; i < size; i++) {
            double x = values[p * size + i];
            for (int k = 0; k < 400; k++)
                x = (x * x + 1) / (x + 2);
            values[p * size + i] = x;
        }
}

int main(int argc, char **argv)
{
    const int planes = argc + 2, size = argc * 20000;
    values = calloc((size_t)planes * size, sizeof *values);
    if (!values || !argv[0])
        return 1;
    clear(planes * size);
    refine(planes, size);
    return 0;
}
