/* Wrappers of malloc(), a table of functions, recursion and a callback, all in sight. */
#include <stdlib.h>

typedef struct {
    int count;
    double *now, *next;
} Field;

static void *grab(size_t size)
{
    void *memory = malloc(size);
    if (!memory)
        abort();
    return memory;
}

static Field *new_field(int count)
{
    Field *field = grab(sizeof *field);
    field->count = count;
    field->now = grab(count * sizeof(double));
    field->next = grab(count * sizeof(double));
    return field;
}

static int is_odd(int n);

static int is_even(int n)
{
    return n == 0 || is_odd(n - 1);
}

static int is_odd(int n)
{
    return n != 0 && is_even(n - 1);
}

static int by_value(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void shift(double *to, const double *from)
{
    to[0] = from[1];
}

int main(int argc, char **argv)
{
    static int (*const tests[])(int) = {is_even, is_odd};
    Field *field = new_field(8);
    shift(field->next, field->now + 1);
    qsort(field->now, 8, sizeof(double), by_value);
    return tests[argc % 2](atoi(argv[1]));
}
