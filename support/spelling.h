/* spelling.h - Which word did the user mean?
 * Start with {.typed = word}, offer every word that would have been right, and read `best`. */
#ifndef SUPPORT_SPELLING_H
#define SUPPORT_SPELLING_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; /* NULL if nothing was close */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

#endif
