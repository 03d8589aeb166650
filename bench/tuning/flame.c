/* flame.c - A flame that creeps along a sheet of fuel. Only the hot cells react, which is dear,
 * and only the data say where they are. */
#include "../programs/common.h"

#include <math.h>

static void diffuse(int rows, int columns, const double *from, double *to)
{
    for (int r = 1; r < rows - 1; r++)
        for (int c = 1; c < columns - 1; c++) {
            const int at = r * columns + c;
            to[at] = 0.6 * from[at] +
                     0.1 * (from[at - 1] + from[at + 1] + from[at - columns] + from[at + columns]);
        }
}

static void react(int rows, int columns, double *heat, double *fuel)
{
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++) {
            const int at = r * columns + c;
            if (heat[at] > 1) {
                const double rate = pow(heat[at], 0.7) * exp(-9 / heat[at]) * pow(fuel[at], 1.3);
                const double burnt = fuel[at] * tanh(rate);
                fuel[at] -= burnt;
                heat[at] += 2 * burnt;
            }
        }
}

static void cool(int rows, int columns, const double *from, double *to)
{
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            to[r * columns + c] = 0.3 + 0.995 * (from[r * columns + c] - 0.3);
}

static double total(int rows, int columns, const double *field)
{
    double sum = 0;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < columns; c++)
            sum += field[r * columns + c];
    return sum;
}

int main(int argc, char **argv)
{
    const int rows = argument(argc, argv, 1, 400), columns = argument(argc, argv, 2, 300);
    const int steps = argument(argc, argv, 3, 50);
    double *heat = random_doubles(1, (size_t)rows * columns);
    double *fuel = random_doubles(2, (size_t)rows * columns);
    double *spread = allocate((size_t)rows * columns, sizeof *spread);

    const double start = now();
    for (int at = 0; at < rows * columns; at++)
        heat[at] = 0.3 + 0.1 * heat[at];
    for (int at = 0; at < rows / 3 * columns; at++)
        heat[at] += 2;
    for (int at = 0; at < rows * columns; at++)
        fuel[at] = 0.5 + 0.5 * fuel[at];
    double left = 0;
    for (int step = 0; step < steps; step++) {
        diffuse(rows, columns, heat, spread);
        react(rows, columns, spread, fuel);
        cool(rows, columns, spread, heat);
        left += total(rows, columns, fuel);
    }
    print_seconds_since(start);

    printf("fuel %.17g\n", left);
    PRINT_CHECKSUM(e, rows * columns, heat[e]);
    free(heat);
    free(fuel);
    free(spread);
    return 0;
}
