/* family.h - Makes kernels to be timed, from the templates in calibration/.
 * The members of a family share their loops, and differ in their precision, their small constants
 * and the formulas in their bodies. A member follows from its number and a seed. */
#ifndef DRIVER_CALIBRATE_FAMILY_H
#define DRIVER_CALIBRATE_FAMILY_H

#include "support/algorithms/random.h"
#include "support/context.h"

#include <stdint.h>

enum { MAX_RANK = 3 };

typedef enum {
#define FAMILY(name, rank, is_held_out, elements) FAMILY_##name,
#include "driver/calibrate/families.def"
#undef FAMILY
    FAMILY_COUNT
} Family;

typedef struct {
    bool has[FAMILY_COUNT];
} FamilySet;

const char *family_name(Family family);

/* FAMILY_COUNT if there is none. */
Family family_named(const char *name);

/* How many sizes its kernels take. */
int family_rank(Family family);

FamilySet usually_held_out(void);

/* Reads names between commas, or "all" or "none". False after an error. */
bool family_set_read(Context *context, const char *option, const char *list, FamilySet *set);

typedef struct {
    Family family;
    int number;
    const char *real; /* the type of its numbers */
    int width;
    const char *text;
    Random random; /* for whatever else is to vary with it */
} TestKernel;

TestKernel make_kernel(Arena *arena, Family family, int number, uint64_t seed);

/* That each array must have, at the sizes n, m and k. */
double elements_needed(const TestKernel *kernel, const int *sizes);

#endif
