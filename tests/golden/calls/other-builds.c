/* With -DDEBUG, `printed` is only read. With -DIN_PLACE, `out` changes and tidy() is called. */
#include <stdio.h>

static double a[8], b[8], c[8];

static void tidy(double *values)
{
    *values = 0;
}

int main(void)
{
    double *printed = a, *out = b;
#ifdef DEBUG
    printf("%f\n", printed[0]);
#endif
#ifdef IN_PLACE
    out = c;
    tidy(out);
#endif
    return *printed > *out;
}
