// Each callee hides a dependence from the loop that calls it.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { N = 200 };
static int a[2 * N + 8], b[N], calls;

static void show(const char *name, const int *data, int count)
{
    unsigned long hash = 5381;
    while (count--)
        hash = hash * 33 + (unsigned)*data++;
    printf("%s %lu\n", name, hash);
}

static void is_odd(int *at, int left);
static void is_even(int *at, int left)
{
    if (left)
        is_odd(at + 1, left - 1);
}
static void is_odd(int *at, int left)
{
    *at = at[-1] + 1;
    if (left)
        is_even(at + 1, left - 1);
}

static void add_to_each(int count, ...)
{
    va_list pointers;
    va_start(pointers, count);
    while (count--)
        *va_arg(pointers, int *) += a[0];
    va_end(pointers);
}

static int counting_order(const void *left, const void *right)
{
    calls = calls * 3 % 1001 + 1;
    return *(const int *)left - *(const int *)right;
}

struct view {
    int *data;
    int at;
};
static void through_a_copy(struct view view)
{
    view.data[view.at + 1] = view.data[view.at] + 1;
}

static void despite_const(const int *at)
{
    ((int *)at)[1] = at[0] + 2;
}

static void moves_its_parameter(int *row, int i)
{
    i /= 2;
    row[i] = row[i] * 3 % 1001 + 1;
}

static void narrows(int *row, unsigned char i, int value)
{
    row[i] = value;
}

static int *slot(int i)
{
    return &a[i & ~1];
}

static void twice_the_same(int *first, int *second, int value)
{
    int kept = *first;
    *second = value + kept % 7;
}

static void bump(int *counter)
{
    *counter = *counter * 5 % 1001 + 1;
}
static void on_exit_of_scope(int **counter)
{
    bump(*counter);
}

static void callees(void)
{
    int last = 1;
    for (int i = 0; i < N; i++) // expect: serial
        is_even(a + i, 4);
    for (int i = 0; i < N; i++) // expect: serial
        add_to_each(2, &b[i], &a[i == 7 ? 0 : i + 1]);
    for (int i = 0; i < N / 4; i++) // expect: serial
        qsort(b + 4 * i, 4, sizeof *b, counting_order);
    for (int i = 0; i < N; i++) // expect: serial
        through_a_copy((struct view){a, i});
    show("copy", a, 2 * N);
    for (int i = 0; i < N; i++) // expect: serial
        despite_const(a + i);
    for (int i = 0; i < N; i++) // expect: serial
        moves_its_parameter(a, i);
    show("parameter", a, 2 * N);
    for (int i = 0; i < N; i++) // expect: serial
        narrows(a, i * 2, i);
    for (int i = 0; i < N; i++) // expect: serial
        *slot(i) += *slot(i) % 5 + i;
    for (int i = 0; i < N; i++) // expect: serial
        twice_the_same(&last, &last, i);
    for (int i = 0; i < N; i++) { // expect: serial
        __attribute__((cleanup(on_exit_of_scope))) int *counter = &calls;
        b[i] += *counter;
    }
    show("a", a, 2 * N);
    show("b", b, N);
    printf("%d %d\n", calls, last);
}

static void library(void)
{
    char words[] = "a bb ccc dddd eeeee f gg hhh", text[4 * N + 8] = "", *end = text;
    strtok(words, " ");
    for (int i = 0; i < 7; i++) // expect: serial
        b[i] = (int)strlen(strtok(NULL, " "));
    for (int i = 0; i < N; i++) // expect: serial
        sprintf(text + 3 * i, "%2d ", i % 100);
    for (int i = 0; i < N / 2; i++) // expect: serial
        b[i + 7] = (int)strtol(end, &end, 10);
    for (int i = 0; i < N; i++) // expect: serial
        memcpy(a + 2 * i, b + i / 2, 3 * sizeof *a);
    for (int i = 0; i < N; i++) // expect: serial
        text[i] = (char)('a' + strlen(text) % 7 + text[i / 2] % 3);
    show("library", a, 2 * N);
    puts(text);
}

static int chatter;
static void flags(void)
{
    for (int i = 0; i < N; i++) { // expect: serial
        if (chatter)
            printf("%d ", i);
        chatter = i % 50 == 0;
    }
    chatter = 1;
    for (int i = 0; i < N; i++) { // expect: serial
        b[i] = i;
        if (!chatter)
            continue;
        printf("%d ", i);
    }
    for (int i = 0; i < N; i++) { // expect: serial
        if (i % 60 == 59) {
            printf("stopped at %d\n", i);
            exit(i);
        }
    }
}

int main(void)
{
    callees();
    library();
    flags();
    return 0;
}
