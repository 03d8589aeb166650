/* Locals that a gang's threads or a routine change. An optimizing clang may overlook that. */
// flags: -O1
// also: host nvidia
#include "check.h"

enum { ROWS = 4, N = 10 };
static double a[ROWS][N];
static int rounds[ROWS];

static void fill(void)
{
    for (int i = 0; i < ROWS * N; i++)
        a[i / N][i % N] = 1;
}

static void check_rounds(int wanted)
{
    for (int row = 0; row < ROWS; row++)
        CHECK(rounds[row] == wanted);
    fill();
}

#pragma acc routine seq
static void double_row(double *row, double *sum)
{
    for (int i = 0; i < N; i++)
        *sum += row[i] *= 2;
}

#pragma acc routine vector
static int count_rounds(double *row)
{
    double sum = 0;
    int round;
    for (round = 0; round < 50 && sum < 1000; round++) {
        sum = 0;
#pragma acc loop vector reduction(+:sum)
        for (int i = 0; i < N; i++)
            sum += row[i] *= 2;
    }
    return round;
}

int main(void)
{
    double sum;
    fill();
#pragma acc parallel loop gang private(sum)
    for (int row = 0; row < ROWS; row++) { /* expect: offload */
        sum = 0;
        for (rounds[row] = 0; rounds[row] < 50 && sum < 1000; rounds[row]++) {
            sum = 0;
#pragma acc loop vector reduction(+:sum)
            for (int i = 0; i < N; i++)
                sum += a[row][i] *= 2;
        }
    }
    check_rounds(7);
#pragma acc parallel loop gang
    for (int row = 0; row < ROWS; row++) { /* expect: offload */
        int is_done = 0;
        for (rounds[row] = 0; rounds[row] < 50 && !is_done; rounds[row]++) {
#pragma acc loop worker
            for (int i = 0; i < N; i++)
                if ((a[row][i] *= 2) > 20 && i == 3)
                    is_done = 1;
        }
    }
    check_rounds(5);
#pragma acc parallel loop
    for (int row = 0; row < ROWS; row++) { /* expect: offload */
        double total = 0;
        for (rounds[row] = 0; rounds[row] < 50 && total < 100; rounds[row]++)
            double_row(a[row], &total);
    }
    check_rounds(3);
#pragma acc parallel loop gang
    for (int row = 0; row < ROWS; row++) /* expect: offload */
        rounds[row] = count_rounds(a[row]);
    check_rounds(7);
    return 0;
}
