/* A product that is too thin for the kernel gets threads instead, but not if its arrays overlap,
 * nor when it is called on threads already. */
#include <stdio.h>

static double points[60000], moved[60000], matrix[100], parts[4][30000];

void transform(int count, int n, const double *from, double *to)
{
    for (int p = 0; p < count; p++) /* expect: kernel */
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < n; k++)
                sum += from[p * n + k] * matrix[k * n + j];
            to[p * n + j] = sum;
        }
}

static void show(const double *values, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += values[i] * (i % 7 + 1);
    printf("%.17g\n", sum);
}

int main(void)
{
    static const int shapes[][2] = {{20000, 3}, {6000, 10}, {3, 10}, {0, 3}};
    for (int i = 0; i < 100; i++)
        matrix[i] = (i % 5) / 16.0;
    for (int i = 0; i < 60000; i++)
        points[i] = i % 11;
    for (int s = 0; s < 4; s++) {
        transform(shapes[s][0], shapes[s][1], points, moved);
        show(moved, 60000);
    }
    for (int part = 0; part < 4; part++)
        transform(10000, 3, points + part, parts[part]);
    show(parts[3], 30000);
    transform(19000, 3, points, points + 3);
    show(points, 60000);
    return 0;
}
