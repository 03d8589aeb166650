/* report() is in a file that we do not see. It may call scale(), and it gets hold of `shown`. */
#include <stdlib.h>

void report(const double *values);

static void copy(double *to, const double *from)
{
    *to = *from;
}

void scale(double *values)
{
    double *scratch = malloc(8), *shown = malloc(8);
    copy(scratch, values);
    report(shown);
}

int main(void)
{
    double value = 1;
    scale(&value);
}
