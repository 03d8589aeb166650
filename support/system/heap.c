#include "support/system/heap.h"

#include <stdio.h>
#include <stdlib.h>

void out_of_memory(void)
{
    fputs("c2omp: error: out of memory\n", stderr);
    exit(1);
}

void *heap_checked(void *memory)
{
    if (!memory)
        out_of_memory();
    return memory;
}
