/* targets.h - The files that the operands of a command stand for. */
#ifndef DRIVER_MATCH_TARGETS_H
#define DRIVER_MATCH_TARGETS_H

#include "driver/options/options.h"

#define C_EXTENSIONS ".c .h"
#define RULE_EXTENSIONS ".yaml .yml"

/* Each folder gives its files with one of the space-separated extensions, in order. Any other
 * operand stands for itself. A file that several names lead to is listed once, and by a link only
 * if it has no other name. A folder that cannot be read is an error, but the rest is listed. */
StringVec targets_list(Context *context, const StringVec *operands, const char *extensions);

/* Applies --exclude and --include to the paths that came from folders. */
void targets_filter(Arena *arena, const Options *options, StringVec *paths);

#endif
