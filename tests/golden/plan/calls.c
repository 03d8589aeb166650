/* fill() only runs under threads, scale() also runs alone, and two planes are too few to share. */
#include <stdio.h>

enum { ROWS = 16, LENGTH = 200000 };
static double table[ROWS][LENGTH];

static void fill(double *row, int seed)
{
    for (int i = 0; i < LENGTH; i++)
        row[i] = (i + seed) % 13;
}

static void scale(double *row, int n)
{
    for (int i = 0; i < n; i++)
        row[i] = row[i] * 1.5 + 1;
}

static void smooth(double *row)
{
    for (int i = 0; i < LENGTH; i++)
        row[i] = row[i] / 3 + row[i] * row[i];
}

int main(void)
{
    for (int r = 0; r < ROWS; r++) {
        fill(table[r], r);
        scale(table[r], LENGTH);
    }
    scale(table[3], LENGTH - 5);
    for (int r = 0; r < 2; r++)
        smooth(table[r]);
    printf("%f %f %f\n", table[1][7], table[3][11], table[ROWS - 1][LENGTH - 1]);
    return 0;
}
