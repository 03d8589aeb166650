// With no external definition, this links only while the compiler inlines the function.
#include <stdio.h>

inline void fill(int *row, int gain)
{
    for (int i = 0; i < 25; i++)
        row[i] = gain * i;
}

int main(void)
{
    int row[25];
    fill(row, 7);
    printf("%d\n", row[24]);
    return 0;
}
