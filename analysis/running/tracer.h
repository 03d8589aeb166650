/* tracer.h - What cursor.c, which follows a cursor's value, shares with slots.c. */
#ifndef ANALYSIS_RUNNING_TRACER_H
#define ANALYSIS_RUNNING_TRACER_H

#include "analysis/running/finder.h"

/* A value that is the cursor's old one plus these. */
typedef struct {
    Origin origin;
    int64_t offset;
} Reach;

/* A variable that is set once, to such a value. */
typedef struct {
    const Symbol *variable;
    Reach reach;
} Alias;

typedef struct {
    const Finder *finder;
    RunningSum *sum;
    VEC(Alias) aliases;
    const Node *statement;                    /* of the update's block, that is being read */
    const Node *first_key_use, *last_key_use; /* such statements too */
    bool has_moved;                           /* the update lies behind */
    bool may_have_left;                       /* by a jump, since the first use of the key */
    bool may_skip_update;
} Tracer;

bool read_position(Tracer *tracer, const Node *node, Reach *reach);

/* Is it `table[key]`, for a table that stays the same? */
bool is_indexed_by_key(const Tracer *tracer, const Node *node);

/* The key must not change between its first use and its last. */
void note_key_use(Tracer *tracer);

/* Is it evaluated whenever the statement that is being read is? */
bool is_surely_evaluated(const Tracer *tracer, const Node *node);

/* Adds the node to the slots, if it is one. */
void note_slot(Tracer *tracer, const Node *node);

#endif
