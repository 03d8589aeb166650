/* matches.h - Sets of matches, and the range logic that combines them.
 * A match is a range of bytes with bindings. Two matches are compared only if they agree on every
 * metavariable that both bind. */
#ifndef MATCHER_SEARCH_MATCHES_H
#define MATCHER_SEARCH_MATCHES_H

#include "matcher/search/agreement.h"

/* The operator that a match came from decides what it does to others. */
typedef enum { MATCH_PLAIN, MATCH_INSIDE, MATCH_REGEX } MatchKind;

typedef struct {
    Span span;
    MatchKind kind;
    Bindings bindings;
} Match;

typedef VEC(Match) Matches;

/* Adds a copy of the match, which gains those of `more` (or NULL) that it does not bind. */
void matches_add(Searcher *searcher, Matches *matches, const Match *match, const Bindings *more);

/* Sorts by place, outermost first, and drops those that repeat an earlier one. */
void matches_tidy(Searcher *searcher, Matches *matches);

/* Those of either set that lie in a match of the other, with the bindings of both. A context from
 * pattern-inside survives only in another context. */
Matches matches_intersect(Searcher *searcher, const Matches *a, const Matches *b);

/* Drops those that equal a plain negative, lie in a context, or lie in or around a regex's. */
void matches_subtract(Searcher *searcher, Matches *matches, const Matches *negatives);

#endif
