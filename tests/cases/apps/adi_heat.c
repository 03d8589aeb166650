// Diffuses heat through a plate of varying conductivity with alternating-direction implicit line solves.
#include <math.h>
#include <stdio.h>

#define NMAX 400

/* Shared state, laid out as in a Fortran common block. */
int npts[2];
double temp[NMAX + 1][NMAX + 1], half[NMAX + 1][NMAX + 1], cond[NMAX + 1][NMAX + 1];
double lower[NMAX + 1], diag[NMAX + 1], upper[NMAX + 1], line[NMAX + 1];
double ratio, wl, wr;

void pin_ends(int last, double first_value, double last_value)
{
    lower[0] = upper[0] = 0.0;
    lower[last] = upper[last] = 0.0;
    diag[0] = diag[last] = 1.0;
    line[0] = first_value;
    line[last] = last_value;
}

/* Solves the system held in lower, diag and upper; the answer replaces line. */
void solve_line(int last)
{
    int m;
    double factor;

    for (m = 1; m <= last; m++) { // expect: serial
        factor = lower[m] / diag[m - 1];
        diag[m] = diag[m] - factor * upper[m - 1];
        line[m] = line[m] - factor * line[m - 1];
    }
    line[last] = line[last] / diag[last];
    for (m = last - 1; m >= 0; m--) // expect: serial
        line[m] = (line[m] - upper[m] * line[m + 1]) / diag[m];
}

void sweep_rows(void)
{
    int i, j, last = npts[1] - 1;

    for (i = 1; i <= npts[0] - 2; i++) { // expect: parallel
        pin_ends(last, temp[i][0], temp[i][last]);
        for (j = 1; j <= last - 1; j++) {
            wl = 0.5 * ratio * (cond[i][j - 1] + cond[i][j]);
            wr = 0.5 * ratio * (cond[i][j + 1] + cond[i][j]);
            lower[j] = -wl;
            upper[j] = -wr;
            diag[j] = 1.0 + wl + wr;
            line[j] = temp[i][j] + ratio * cond[i][j] * (temp[i - 1][j] - 2.0 * temp[i][j] + temp[i + 1][j]);
        }
        solve_line(last);
        for (j = 0; j <= last; j++)
            half[i][j] = line[j];
    }
}

void sweep_columns(void)
{
    int i, j, last = npts[0] - 1;

    for (j = 1; j <= npts[1] - 2; j++) { // expect: parallel
        pin_ends(last, temp[0][j], temp[last][j]);
        for (i = 1; i <= last - 1; i++) {
            wl = 0.5 * ratio * (cond[i - 1][j] + cond[i][j]);
            wr = 0.5 * ratio * (cond[i + 1][j] + cond[i][j]);
            lower[i] = -wl;
            upper[i] = -wr;
            diag[i] = 1.0 + wl + wr;
            line[i] = half[i][j] + ratio * cond[i][j] * (half[i][j - 1] - 2.0 * half[i][j] + half[i][j + 1]);
        }
        solve_line(last);
        for (i = 1; i <= last - 1; i++)
            temp[i][j] = line[i];
    }
}

int main(void)
{
    int i, j, step;
    double total = 0.0, moment = 0.0;

    npts[0] = 120;
    npts[1] = 130;
    ratio = 0.4;
    for (i = 0; i < npts[0]; i++)
        for (j = 0; j < npts[1]; j++) {
            cond[i][j] = 1.0 + 0.5 * sin(0.05 * i) * cos(0.03 * j);
            temp[i][j] = (i / 24 + j / 40) % 2 ? 80.0 : 20.0;
        }

    for (step = 1; step <= 3; step++) { // expect: serial
        sweep_rows();
        sweep_columns();
    }

    for (i = 0; i < npts[0]; i++)
        for (j = 0; j < npts[1]; j++) {
            total += temp[i][j];
            moment += temp[i][j] * temp[i][j] * (1 + (i + 2 * j) % 5);
        }
    printf("total heat %.10g\n", total);
    printf("moment %.10g\n", moment);
    printf("probe %.10g\n", temp[100][123]);
    return 0;
}
