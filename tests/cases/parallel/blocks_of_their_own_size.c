// A block whose size names the loop's index, as in `sizeof a[i]`, is still one row or one element.
#include <stdio.h>
#include <string.h>

enum { ROWS = 60, COLUMNS = 20 };

static double a[ROWS][COLUMNS], b[ROWS][COLUMNS], wide[ROWS][2 * COLUMNS];
static struct cell {
    int key, value;
} cells[ROWS];

static void print(void)
{
    double sum = 0;
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            sum += a[i][j] * (i + 2 * j) + cells[i].key + cells[i].value;
    printf("%.1f\n", sum);
}

static void mirror(double *x, int n)
{
    for (int i = 0; i < n; i++) // expect: untouched
        x[i] = x[n - i];
}

static void mirror_from(double *x, int n, int last)
{
    for (int i = 0; i < n; i++) // expect: parallel
        x[i] = x[last - i];
}

int main(void)
{
    for (int i = 0; i < ROWS; i++)
        for (int j = 0; j < COLUMNS; j++)
            b[i][j] = wide[i][j] = wide[i][j + COLUMNS] = cells[i].key = 3 * i + j;
    for (int i = 0; i < ROWS; i++) // expect: parallel
        memcpy(a[i], b[i], sizeof a[i]);
    print();
    for (int i = 0; i < ROWS; i++) // expect: parallel
        memset(&cells[i], 0, sizeof(cells[i]));
    print();
    for (int i = 1; i < ROWS; i++) // expect: untouched
        memcpy(a[i], a[i - 1], sizeof a[i]);
    print();
    for (int i = 0; i < ROWS - 1; i++) // expect: untouched
        memcpy(a[i], wide[i], sizeof wide[i]);
    print();
    mirror(a[0], COLUMNS - 1);
    mirror_from(a[1], COLUMNS / 2, COLUMNS - 1);
    mirror_from(a[2], COLUMNS, COLUMNS - 1);
    print();
    return 0;
}
