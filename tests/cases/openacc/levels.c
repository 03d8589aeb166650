/* Gangs, workers and lanes, as the planner places them and as --acc-gangs=numa does. */
/* // options: --kernels=none */
/* // options: --acc-gangs=numa */
/* // flags: -std=c89 */
#include <stdio.h>
#define N 24
static long cube[N][N][N], planes[N];

int main(void)
{
    int x, y, z;
    long sum, total = 0;
#pragma acc parallel loop gang private(sum) reduction(+:total)
    for (x = 0; x < N; x++) { /* expect: parallel */
        sum = 0;
#pragma acc loop worker reduction(+:sum)
        for (y = 0; y < N; y++) {
#pragma acc loop vector
            for (z = 0; z < N; z++)
                cube[x][y][z] = x * y + z;
            sum += cube[x][y][y];
        }
        planes[x] = sum;
        total += sum;
    }
#pragma acc parallel loop gang vector
    for (x = 0; x < N; x++) /* expect: parallel */
        planes[x] *= x;
    printf("%ld %ld\n", total, planes[N - 2]);
    return 0;
}
