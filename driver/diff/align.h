/* align.h - Which lines do two versions of a text share?
 * E. Myers, "An O(ND) difference algorithm and its variations" (1986). */
#ifndef DRIVER_DIFF_ALIGN_H
#define DRIVER_DIFF_ALIGN_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *bytes;
    size_t length; /* with its line feed, if it has one */
    bool is_shared;
} Line;

/* The search costs the square of the number of changed lines. After this many it settles for the
 * best start that it has found, which keeps the time linear. */
enum { MAX_EXACT_CHANGES = 1000 };

/* Marks a common subsequence as shared: a longest one, within the limit above. */
void align_lines(Line *old, size_t old_count, Line *new, size_t new_count);

#endif
