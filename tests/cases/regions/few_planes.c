// Three planes are too few to share out, and the rows of the second loop differ much in their work.
#include <stdio.h>

#define N 160

static int cells[3][N][N], steps[N * N];

int main(void)
{
    long sum = 0;
    int plane, row, column;
    for (plane = 0; plane < 3; plane++) // expect: parallel
        for (row = 0; row < N; row++)
            for (column = 1; column < N; column++)
                cells[plane][row][column] = cells[plane][row][column - 1] + plane * row;
    for (int i = 0; i < N * N; i++) // expect: parallel
        for (long value = i + 1; value != 1; steps[i]++)
            value = value % 2 ? 3 * value + 1 : value / 2;
    for (int i = 0; i < N; i++)
        sum += cells[i % 3][i][N - 1] + steps[i * i];
    printf("%ld %d %d %d\n", sum, plane, row, column);
    return 0;
}
