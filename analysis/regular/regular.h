/* regular.h - A nest as statements that may be run in another order.
 * A loop is *regular* if it counts by 1 or -1 between bounds that are linear in the indices round
 * it. All else is part of some statement, so an `if` or a `while` moves as a whole. A statement and
 * values for its indices make an *instance*; orderings.h says which must precede which. */
#ifndef ANALYSIS_REGULAR_REGULAR_H
#define ANALYSIS_REGULAR_REGULAR_H

#include "analysis/proof.h"

enum { MAX_LOOP_DEPTH = 5 };

typedef VEC(const Node *) Nodes;
typedef VEC(Span) Spans;

/* A scalar that the nest writes, or a small array of scratch. */
typedef struct {
    const Symbol *variable;
    /* The loop each of whose iterations has a value of its own, as if the variable were an array
     * over that loop and those round it. NULL if one value is carried through the nest. A variable
     * that serves two loops in turn is two of these. */
    const Range *home;
    bool is_read; /* other than to be updated */
} Temporary;

/* One place that a statement reads or writes. */
typedef struct {
    Access access;
    const Temporary *temporary; /* or else it is memory */
    Nodes nodes;                /* that name it */
    bool reads, writes;
    bool is_certain;     /* every instance makes it; if it writes, the write */
    bool is_hidden;      /* it is also made in some way that `nodes` does not show, or is scratch */
    Reduction reduction; /* if the statement only accumulates into it */
    int target;          /* the same, and not 0, for those that name one thing in every instance */
} Touch;

/* `row = a + i * n`: a variable that only abbreviates. It is declared again wherever it is used. */
typedef struct {
    const Symbol *variable;
    const Node *declarator; /* NULL if it is assigned */
    const Node *value;
} Shorthand;

typedef struct {
    size_t number;      /* in source order */
    const Range *range; /* the innermost of its loops */
    /* Neighbouring items of a block; or one INIT_DECLARATOR, which is to become an assignment. */
    const Node *first, *last;
    VEC(Touch) touches; /* those of its shorthands too */
    bool holds_loop;

    Span bytes;
    Spans comments, inner_comments;
    bool can_reprint; /* from its tree, with no loss */
} Statement;

typedef VEC(Statement *) Statements;

/* What the nest leaves in an index that may be read afterwards, given the guard. */
typedef struct {
    const Symbol *index;
    const Poly *value;
} ExitValue;

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Loop *loop;
    const char *reason; /* why it cannot be restructured; then the rest means nothing */
    VEC(const Range *) ranges;
    Statements statements;
    VEC(const Shorthand *) shorthands; /* in source order */
    Map shorthand_of_name;
    VEC(Touch) targets; /* one touch for each */
    VEC(Access) loose;  /* what the loops' headers read */
    VEC(ExitValue) exit_values;
    Guard guard;
    Assertions assertions;
} RegularNest;

/* All but its guard is kept in `arena`. */
RegularNest *read_regular_nest(Analysis *analysis, Arena *arena, const Loop *loop);

/* `item` is each node from the statement's first to its last. */
#define FOR_EACH_PART_OF(item, statement)             \
    for (const Node *item = (statement)->first; item; \
         item = item == (statement)->last ? NULL : item->next)

static inline const Symbol *index_variable(const Range *range)
{
    return range->loop->header.index;
}

/* Then its nodes are the array with any subscripts, and its place stands for any element. */
static inline bool is_scratch(const Touch *touch)
{
    return touch->temporary && touch->temporary->variable->type->kind == TYPE_ARRAY;
}

/* Of a local array, as it is written; NULL if a typedef gives it. */
const Node *declared_length(const Symbol *array);

/* Only in a stretch do statements differ in this. */
static inline const Range *outermost_range(const Statement *statement)
{
    const Range *range = statement->range;
    while (range->parent)
        range = range->parent;
    return range;
}

/* The shorthand that the identifier uses, or NULL. */
const Shorthand *shorthand_at(const RegularNest *nest, const Node *name);

static inline bool same_target(const Touch *a, const Touch *b)
{
    return a->target && a->target == b->target;
}

/* Does another iteration of that loop, one of the statement's own, mean another place? */
bool touch_follows(const Touch *touch, const Range *range);

#endif
