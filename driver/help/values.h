/* values.h - The values of options that some other table defines, with spaces between. */
#ifndef DRIVER_HELP_VALUES_H
#define DRIVER_HELP_VALUES_H

#include "support/arena.h"

const char *dump_names(Arena *arena);
const char *variant_names(Arena *arena); /* in the order of their enum */
const char *move_names(Arena *arena);
const char *family_names(Arena *arena);
const char *kernel_tags(Arena *arena); /* and the ids, of the built-in rules */

#endif
