// A temporary looks dead after its loop, but a back edge or a label leads to a read.
#include <stdio.h>

static int a[400];

int main(void)
{
    int t = 1, u = 2, rounds = 0;
    for (int pass = 0; pass < 3; pass++) {
        printf("%d\n", t);
        for (int i = 0; i < 400; i++) { // expect: parallel
            t = i + pass;
            a[i] += t;
        }
    }
again:
    printf("%d\n", u);
    for (int i = 0; i < 400; i++) { // expect: parallel
        u = a[i] + rounds;
        a[i] = u;
    }
    if (++rounds < 3)
        goto again;
    return 0;
}
