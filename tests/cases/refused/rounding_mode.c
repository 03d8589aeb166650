// Threads that already exist keep their own rounding mode.
// flags: -frounding-math
#include <fenv.h>
#include <stdio.h>

static double third[4000];
static int whole[4000];

int main(void)
{
    for (int i = 0; i < 4000; i++) // expect: parallel
        whole[i] = 3 * i + 1;
    fesetround(FE_UPWARD);
    for (int i = 0; i < 4000; i++) // expect: serial
        third[i] = whole[i] / 3.0;
    fesetround(FE_TONEAREST);
    printf("%a %a\n", third[3998], third[3999]);
    return 0;
}
