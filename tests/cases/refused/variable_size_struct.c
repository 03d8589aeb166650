/* The loop is parallel, but gcc hangs on a parallel region that uses a struct of variable size. */
#include <stdio.h>

static int last_total(int width, int count)
{
    struct row {
        int cells[width];
        int total;
    } rows[count];
    for (int i = 0; i < count; i++)
        rows[i].total = 3 * i;
    return rows[count - 1].total;
}

int main(void)
{
    printf("%d\n", last_total(5, 100));
    return 0;
}
