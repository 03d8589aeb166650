/* tallies.c - Adds up sales by customer, in a table whose size the loop does not show. */
#include "common.h"

static void add_up(int sales, const int *customer, const int *amount, long *spent, int customers)
{
    (void)customers;
    /* by hand: omp parallel for reduction(+ : spent[ : customers]) */
    for (int i = 0; i < sales; i++)
        spent[customer[i]] += amount[i];
}

int main(int argc, char **argv)
{
    const int sales = argument(argc, argv, 1, 4000000), customers = argument(argc, argv, 2, 60000);
    const int rounds = argument(argc, argv, 3, 80);
    int *customer = allocate(sales, sizeof *customer), *amount = allocate(sales, sizeof *amount);
    long *spent = allocate(customers, sizeof *spent);
    for (int i = 0; i < sales; i++) {
        customer[i] = (int)(customers * noise(1, i));
        amount[i] = (int)(500 * noise(2, i));
    }

    const double start = now();
    for (int round = 0; round < rounds; round++)
        add_up(sales, customer, amount, spent, customers);
    print_seconds_since(start);

    PRINT_CHECKSUM(e, customers, spent[e]);
    free(customer);
    free(amount);
    free(spent);
    return 0;
}
