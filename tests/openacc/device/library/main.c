/* Functions and globals on the device, and one table for all files. */
// also: nvidia
#include "check.h"
#include "physics.h"

static int linked[3] = {1, 2, 3};
#pragma acc declare link(linked)
static int *table;
#pragma acc declare create(table)

static int look_up(int i)
{
    return linked[i] + table[i];
}

int main(void)
{
    double rows[4][4], square[4][4] = {{0}};
    int sum = 0, entries[3] = {10, 20, 30};
    gravity = 10;
#pragma acc update device(gravity)
    gravity = 0;
    set_offset(5);
#pragma acc parallel loop gang copyout(rows)
    for (int i = 0; i < 4; i++)
        fill(rows[i], 4);
    CHECK(rows[0][1] == 15 && rows[3][3] == 65);
#pragma acc serial
    product(4, rows[0], rows[0], square[0]);
    CHECK(square[0][0] == 5 * (5 + 15 + 25 + 65));

    table = entries;
    linked[0] = 4;
#pragma acc parallel loop copyin(linked, table[0:3]) reduction(+:sum)
    for (int i = 0; i < 3; i++)
        sum += look_up(i);
    CHECK(sum == 69);
    return 0;
}
