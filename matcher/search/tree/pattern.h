/* pattern.h - Finds every way in which one pattern fits the code.
 * docs/patterns.md has the forms; machine.h explains the method. */
#ifndef MATCHER_SEARCH_PATTERN_H
#define MATCHER_SEARCH_PATTERN_H

#include "matcher/search/matches.h"

/* Turns down, as soon as a metavariable is bound to it, a name that the rest of the rule would. */
typedef struct Filter Filter;
struct Filter {
    const Name *variable;
    bool (*admits)(Searcher *searcher, const void *closure, const Binding *name);
    const void *closure;
    const Filter *next;
};

/* The whole file, or for metavariable-pattern the code of one binding. */
typedef struct {
    NodeRun code;
    Span span;
    Bindings bindings; /* those that are made already */
    const Filter *filters;
} SearchScope;

void pattern_find(Searcher *searcher, const Node *pattern, const SearchScope *scope,
                  Matches *found);

/* Adds the scope as a match for each way in which its expression has the type. */
void pattern_find_type(Searcher *searcher, const Node *type_name, const SearchScope *scope,
                       Matches *found);

#endif
