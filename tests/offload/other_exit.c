// Another build looks at a result after main() has ended.
// other-build: -DTRACE
#include <stdio.h>
#include <stdlib.h>

static int squares[64];

#ifdef TRACE
static void report(void)
{
    printf("%d\n", squares[3]);
}
#endif

static void set_up(void)
{
#ifdef TRACE
    atexit(report);
#endif
}

int main(void)
{
    set_up();
    for (int i = 0; i < 64; i++) // expect: offload
        squares[i] = i * i;
    return 0;
}
