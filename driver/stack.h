/* stack.h - Room for the passes, which recurse over trees as high as MAX_TREE_HEIGHT.
 * Where `ulimit` grants too little, the run ends with a message and status 1, not with a crash. */
#ifndef DRIVER_STACK_H
#define DRIVER_STACK_H

#include <sys/resource.h>

/* `top` lies near the start of the stack, as main()'s argv does. Gives the old limit on the stack's
 * size, or 0 if that stays. */
rlim_t stack_prepare(const void *top);

#endif
