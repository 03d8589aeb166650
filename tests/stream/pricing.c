/* Prices each option of a book once, between reading it and reporting on it. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static double below(double x)
{
    return 0.5 * erfc(-x / sqrt(2));
}

static double call_price(double spot, double strike, double years)
{
    const double deviation = 0.25 * sqrt(years);
    const double upper = (log(spot / strike) + 0.03 * years) / deviation + deviation / 2;
    return spot * below(upper) - strike * exp(-0.03 * years) * below(upper - deviation);
}

int main(int argc, char **argv)
{
    const int count = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 1;
    double *spot = malloc(sizeof *spot * count), *strike = malloc(sizeof *strike * count);
    double *years = malloc(sizeof *years * count), *price = malloc(sizeof *price * count);
    double level = 0.3, average = 0;
    for (int i = 0; i < count; i++) {
        level = 3.9 * level * (1 - level);
        spot[i] = 80 + 40 * level, strike[i] = 90 + i % 20, years[i] = 0.5 + level;
    }
    for (int i = 0; i < count; i++)
        price[i] = call_price(spot[i], strike[i], years[i]);
    for (int i = 0; i < count; i++)
        average = 0.99999 * average + price[i];
    printf("%.3f\n", average);
    free(spot), free(strike), free(years), free(price);
    return 0;
}
