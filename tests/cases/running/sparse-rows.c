// Sparse rows of very different lengths, none at all, and row starts that do not ascend.
#include <stdio.h>

#define ROWS 300
#define ENTRIES 4000

struct matrix {
    int rows;
    const unsigned short *start;
    const int *column;
};

static unsigned short start[ROWS + 1];
static int column[ENTRIES], x[ROWS], y[ROWS];

static long multiply(const struct matrix *a, int first)
{
    long total = 0;
    for (int i = first; i < a->rows; i++) { // expect: parallel
        const int end = a->start[i + 1];
        for (int k = a->start[i]; k < end; k++)
            y[i] += x[a->column[k]];
        total += y[i] * (long)i;
    }
    return total;
}

/* The table is read for the even rows alone, and so is not searched. */
static void some_rows(const unsigned short *starts, int rows)
{
    for (int i = 0; i < rows; i++) // expect: parallel
        if (starts && i % 2 == 0)
            for (int k = starts[i]; k < starts[i + 1]; k++)
                y[i] -= column[k];
}

int main(void)
{
    struct matrix a = {ROWS, start, column};
    for (int k = 0; k < ENTRIES; k++)
        x[k % ROWS] = column[k] = k * 7 % ROWS;
    for (int shape = 0; shape < 5; shape++) {
        for (int i = 0; i <= ROWS; i++)
            start[i] = (unsigned short)(shape == 0   ? 0
                                        : shape == 1 ? (i ? 3000 + i : 0)
                                        : shape == 2 ? (i < ROWS ? i / 9 : ENTRIES)
                                        : shape == 3 ? 13 * (ROWS - i)
                                                     : i * i * 31 % ENTRIES);
        for (int first = 0; first <= ROWS; first += 149)
            printf("%ld\n", multiply(&a, first));
        some_rows(shape ? start : NULL, ROWS);
    }
    return 0;
}
