// The hot loops call into another file, whose functions work in global scratch arrays.
#include "lines.h"

#include <stdio.h>
#include <stdlib.h>

double line[WIDTH];
int verbose;

int main(int argc, char **argv)
{
    double *now = new_field(), *next = new_field(), total = 0;
    verbose = argc > 1 && argv[1][0] == 'v';
    for (int i = 0; i < HEIGHT * WIDTH; i++) // expect: parallel
        now[i] = i % 17;
    for (int step = 0; step < 3; step++) { // expect: serial
        for (int row = 0; row < HEIGHT; row++) { // expect: parallel
            load_line(now, row);
            smooth_line();
            for (int x = 0; x < WIDTH; x++)
                next[row * WIDTH + x] = line[x];
        }
        double *old = now;
        now = next;
        next = old;
    }
    for (int row = 0; row < HEIGHT; row++) // expect: parallel
        total += row_sum(now, row) * (row % 5);
    printf("%.10g\n", total);
    free(now);
    free(next);
    return 0;
}
