// Relaxes the water pressure in a layered three-dimensional aquifer with in-place over-relaxation sweeps.
#include <math.h>
#include <stdio.h>

#define NZ 50
#define NY 20
#define NX 42

static double head[NZ][NY][NX];
static double perm[NZ][NY][NX];
static double pumping[NZ][NY][NX];

static double link_strength(double a, double b)
{
    return 2.0 * a * b / (a + b);
}

static void set_up(void)
{
    for (int k = 0; k < NZ; k++)
        for (int j = 0; j < NY; j++)
            for (int i = 0; i < NX; i++) {
                perm[k][j][i] = (k / 6 % 2 ? 0.3 : 2.0) + 0.01 * ((3 * i + 5 * j) % 17);
                head[k][j][i] = 30.0 - 10.0 * i / (NX - 1);
                pumping[k][j][i] = 0.0;
            }
    for (int k = 10; k < 40; k++) {
        pumping[k][NY / 3][NX / 4] = -6.0;
        pumping[k][2 * NY / 3][3 * NX / 4] = 4.0;
    }
}

/* Each cell uses the new values of the cells before it, so planes can only overlap as a pipeline. */
static double sweep(double boost)
{
    int i, j, k;
    double own, west, east, south, north, below, above, target, change;
    double largest = 0.0;

    for (k = 1; k < NZ - 1; k++) { // expect: parallel
        for (j = 1; j < NY - 1; j++) {
            for (i = 1; i < NX - 1; i++) {
                own = perm[k][j][i];
                west = link_strength(own, perm[k][j][i - 1]);
                east = link_strength(own, perm[k][j][i + 1]);
                south = link_strength(own, perm[k][j - 1][i]);
                north = link_strength(own, perm[k][j + 1][i]);
                below = link_strength(own, perm[k - 1][j][i]);
                above = link_strength(own, perm[k + 1][j][i]);
                target = (west * head[k][j][i - 1] + east * head[k][j][i + 1]
                          + south * head[k][j - 1][i] + north * head[k][j + 1][i]
                          + below * head[k - 1][j][i] + above * head[k + 1][j][i]
                          + pumping[k][j][i])
                         / (west + east + south + north + below + above);
                change = boost * (target - head[k][j][i]);
                head[k][j][i] += change;
                if (fabs(change) > largest)
                    largest = fabs(change);
            }
        }
    }
    return largest;
}

int main(void)
{
    double change = 1.0, drawdown = 0.0;
    int sweeps = 0;

    set_up();
    while (change > 1e-6 && sweeps < 3) { // expect: serial
        change = sweep(1.7);
        sweeps++;
    }

    for (int k = 0; k < NZ; k++)
        for (int j = 0; j < NY; j++)
            for (int i = 0; i < NX; i++)
                drawdown += fabs(head[k][j][i] - (30.0 - 10.0 * i / (NX - 1)));
    printf("sweeps %d\n", sweeps);
    printf("last change %.10g\n", change);
    printf("drawdown %.10g\n", drawdown);
    printf("head at well %.10g\n", head[25][NY / 3][NX / 4]);
    return 0;
}
