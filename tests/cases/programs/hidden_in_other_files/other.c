#include "other.h"

static int count;

static int next(int i)
{
    return count = (count * 3 + i) % 1001;
}

int *shifted = field + 1;
int (*hook)(int) = next;

int ticket(int i)
{
    return next(i);
}

int peek(int i)
{
    return field[i];
}

int leftover(void)
{
    return scratch[3];
}
