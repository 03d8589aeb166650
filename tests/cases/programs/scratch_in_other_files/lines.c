#include "lines.h"

#include <stdio.h>
#include <stdlib.h>

static double before[WIDTH];

double *new_field(void)
{
    double *field = malloc(sizeof(double) * WIDTH * HEIGHT);
    if (!field)
        exit(1);
    return field;
}

void load_line(const double *field, int row)
{
    if (verbose)
        printf("row %d\n", row);
    for (int x = 0; x < WIDTH; x++)
        line[x] = field[row * WIDTH + x];
}

void smooth_line(void)
{
    for (int x = 0; x < WIDTH; x++)
        before[x] = line[x];
    for (int x = 1; x < WIDTH - 1; x++)
        line[x] = (before[x - 1] + 2 * before[x] + before[x + 1]) / 4;
}

double row_sum(const double *field, int row)
{
    double sum = 0;
    for (int x = 0; x < WIDTH; x++)
        sum += field[row * WIDTH + x];
    return sum;
}
