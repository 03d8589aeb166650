/* Small arrays that each iteration of an outer loop has to itself, and some that it has not.
 * // also-build: -DLENGTH=15
 * // options: --force-restructure=1 --restructure=lanes
 * // options: --force-restructure=1 --restructure=jam */
#include <stdio.h>

#ifndef LENGTH
#define LENGTH 11
#endif

static unsigned a[9][LENGTH], b[9][LENGTH];

void from_outside(int lines)
{
    unsigned work[LENGTH];
    for (int line = 0; line < lines; line++) { /* expect: restructured "temporaries expanded" */
        work[0] = line;
        for (int p = 1; p < LENGTH; p++)
            work[p] = 3 * work[p - 1] + a[line][p];
        for (int p = LENGTH - 2; p >= 0; p--)
            a[line][p] += work[p] * a[line][p + 1];
    }
}

void declared_inside(int lines, long n)
{
    for (int line = 0; line < lines; line++) { /* expect: restructured "temporaries expanded" */
        unsigned left[LENGTH], right[LENGTH + 1];
        left[0] = right[0] = 1;
        for (long p = 1; p < n; p++) {
            const long before = p - 1;
            left[p] = left[before] * 5 + b[line][p];
            right[p] = right[before] + left[p];
        }
        for (long p = 0; p < n; p++)
            b[line][p] += left[p] * right[n - 1 - p];
    }
}

void carried_over(int lines)
{
    static unsigned work[LENGTH];
    for (int line = 0; line < lines; line++) { /* expect: not "temporaries expanded" */
        for (int p = 1; p < LENGTH; p++)
            work[p] += 3 * work[p - 1] + a[line][p];
        for (int p = 0; p < LENGTH; p++)
            a[line][p] += work[p];
    }
}

unsigned read_afterwards(int lines)
{
    unsigned work[LENGTH];
    work[2] = 0;
    for (int line = 0; line < lines; line++) { /* expect: not "temporaries expanded" */
        work[0] = line;
        for (int p = 1; p < LENGTH; p++)
            work[p] = 3 * work[p - 1] + a[line][p];
        for (int p = 0; p < LENGTH; p++)
            a[line][p] += work[p];
    }
    return work[2];
}

void reached_by_pointer(int lines)
{
    for (int line = 0; line < lines; line++) { /* expect: not "temporaries expanded" */
        unsigned work[LENGTH];
        work[0] = line;
        for (int p = 1; p < LENGTH; p++)
            work[p] = 3 * *(work + p - 1) + b[line][p];
        for (int p = 0; p < LENGTH; p++)
            b[line][p] += work[p];
    }
}

static void show(unsigned hash)
{
    for (int at = 0; at < 9 * LENGTH; at++)
        hash = hash * 31 + a[at / LENGTH][at % LENGTH] + 7 * b[at / LENGTH][at % LENGTH];
    printf("%u\n", hash);
}

int main(void)
{
    for (int at = 0; at < 9 * LENGTH; at++)
        a[at / LENGTH][at % LENGTH] = at, b[at / LENGTH][at % LENGTH] = at * at;
    for (int lines = 0; lines <= 9; lines++) {
        from_outside(lines), show(0);
        declared_inside(lines, LENGTH - lines), show(0);
        carried_over(lines), show(0);
        show(read_afterwards(lines));
        reached_by_pointer(lines), show(0);
    }
    return 0;
}
