/* match.h - Does a pattern fit this subtree?
 * Trees are compared as written, but for parentheses, the braces around a single statement, and
 * the spelling of numbers. `$X` fits any expression, name or type, and `$S;` any statement; each
 * further use must fit equal code. `$_` remembers nothing. `...` fits any run of items. */
#ifndef MATCHER_MATCH_H
#define MATCHER_MATCH_H

#include "ast/node.h"

/* Neighbours in a list, such as the specifiers `unsigned long`; mostly a single node. */
typedef struct {
    const Node *first, *end; /* the end is exclusive, and NULL after the last item */
} NodeRun;

typedef struct {
    const Name *variable;
    Span span;            /* its bytes; may be empty for $...ARGS */
    NodeRun code;         /* empty if it is a name with no node of its own, like a member's */
    const Name *spelling; /* if the code is just a name */
} Binding;

typedef VEC(Binding) Bindings;

typedef struct MatchGoal MatchGoal;
typedef struct MatchChoice MatchChoice;

/* Set `arena` and `steps_left`, and zero the rest. One matcher serves many attempts. */
typedef struct {
    Arena *arena;
    int64_t steps_left; /* each `...` multiplies the ways to try; at 0 nothing matches any more */

    /* After a match, until the next attempt. */
    Bindings bindings;
    const Node *last; /* the last node matched, among `code` and its neighbours */

    VEC(MatchGoal) goals;
    VEC(MatchChoice) choices;
    size_t agenda;
} Matcher;

/* A pattern of several statements must fit `code` and the statements that follow it. */
bool match_subtree(Matcher *matcher, const Node *pattern, const Node *code);

/* Is it several statements, rather than a block in braces? */
bool pattern_is_sequence(const Node *pattern);

#endif
