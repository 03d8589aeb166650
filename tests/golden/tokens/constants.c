// flags: -DSTEPS=5
/* A number stays a constant; one that a build may choose is overridable. */
#define FIXED -4
#ifndef SIZE
#define SIZE 100
#endif
#define CELLS (SIZE * 2)
int a[] = {FIXED, CELLS, STEPS};
