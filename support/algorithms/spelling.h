/* spelling.h - Which word did the user mean?
 * Start with {.typed = word}, offer every word that would have been right, and read `best`. */
#ifndef SUPPORT_ALGORITHMS_SPELLING_H
#define SUPPORT_ALGORITHMS_SPELLING_H

#include "support/arena.h"

typedef struct {
    const char *typed;
    const char *best; /* NULL if nothing was close */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *candidate);

/* Offers each of the space-separated words. */
void suggestion_offer_each(Arena *arena, Suggestion *suggestion, const char *words);

/* The end of a message: "; did you mean 'x'?", or nothing. */
const char *suggestion_hint(Arena *arena, const Suggestion *suggestion);

#endif
