// Parallel loops whose new form cannot be written. They stay as they are, and stay right.
#include <stdio.h>

#define N 50
#define WHILE_LEFT(n) while ((n)--) out[n] =
#define COUNT(x) stats.total += (x)

static double out[N], line[N];
static struct {
    long total;
    double line;
} stats;

// A macro for `line` would catch the field, and a pointer would change the size.
static double fill(int i)
{
    line[0] = i + stats.line;
    return line[0] + sizeof line;
}

int main(void)
{
    int n = N;
    WHILE_LEFT(n) 2;
    for (int i = 0; i < N; i++)
        COUNT(i);
    for (int i = 0; i < N; i++)
        out[i] += fill(i);
    printf("%d %ld %g\n", n, stats.total, out[7]);
    return 0;
}
