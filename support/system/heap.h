/* heap.h - The one way in which a run ends for want of memory, whoever asked for it. */
#ifndef SUPPORT_SYSTEM_HEAP_H
#define SUPPORT_SYSTEM_HEAP_H

/* Says so, and exits with status 1. */
_Noreturn void out_of_memory(void);

/* Passes on what malloc() or its kin gave, unless that is NULL. */
void *heap_checked(void *memory);

#endif
