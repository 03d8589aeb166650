/* quotes.c - Values a book of bonds, from an array of structs of which it needs few fields. */
#include "../programs/common.h"

#include <math.h>

typedef struct {
    char issuer[48];
    double coupon, yield, value;
    int payments;
} Bond;

int main(int argc, char **argv)
{
    const int count = argument(argc, argv, 1, 4000000);
    Bond *bonds = allocate(count, sizeof *bonds);
    for (int i = 0; i < count; i++) {
        bonds[i].coupon = 1 + 5 * noise(1, i);
        bonds[i].yield = 0.01 + 0.05 * noise(2, i);
        bonds[i].payments = 10 + i % 30;
    }

    const double start = now();
    for (int i = 0; i < count; i++) {
        double value = 100 * exp(-bonds[i].yield * bonds[i].payments);
        for (int year = 1; year <= bonds[i].payments; year++)
            value += bonds[i].coupon * exp(-bonds[i].yield * year);
        bonds[i].value = value;
    }
    print_seconds_since(start);

    PRINT_CHECKSUM(e, count, bonds[e].value);
    free(bonds);
    return 0;
}
