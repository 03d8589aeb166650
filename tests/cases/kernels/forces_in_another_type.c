// The function for the forces is written in one type, which a later build may change.
// flags: -DREAL=double
// also-build: -UREAL -DREAL=float
// tolerance: 1e-4
#include <stdio.h>

enum { N = 200 };
static REAL x[N], force[N];

int main(void)
{
    for (int i = 0; i < N; i++)
        x[i] = (REAL)(i * 37 % 101) / 128;
    for (int i = 0; i < N; i++)
        for (int j = i + 1; j < N; j++) { // expect: kernel
            const REAL gap = x[i] - x[j];
            if (gap * gap >= (REAL)0.25)
                continue;
            force[i] += gap * gap;
            force[j] += gap * gap / 2;
        }
    printf("%f %f\n", (double)force[3], (double)force[N - 2]);
    return 0;
}
