/* With -DTIDY, the C library's free() would get a node of the region allocator. */
#include <stdio.h>
#include <stdlib.h>

#pragma c2omp region
struct cell {
    int value;
    struct cell *next;
};

static int out[100];

int main(void)
{
    struct cell *ring = calloc(1, sizeof *ring);
    ring->next = ring;
    for (int i = 0; i < 100; i++) /* expect: host "another build may call free()" */
        out[i] = i + ring->next->value;
    printf("%d\n", out[99]);
#ifdef TIDY
    free(ring);
#endif
    return 0;
}
