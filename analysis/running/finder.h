/* finder.h - The steps by which running.c finds a running sum and proves it. */
#ifndef ANALYSIS_RUNNING_FINDER_H
#define ANALYSIS_RUNNING_FINDER_H

#include "analysis/running/running.h"
#include "analysis/scalars/usage.h"

typedef struct {
    Analysis *analysis;
    const Loop *loop;
    NodeVec changes; /* each assignment, ++ and -- in the loop */
    RunningSum *sum;
} Finder;

/* shape.c: fills in what `sum->update` is. False if it is no running sum. */
bool read_shape(const Finder *finder);

/* A small literal that is not negative, and that no build changes. */
bool read_fixed_number(const Node *node, int64_t *number);

/* Is it among the mentions of any update? */
bool is_mentioned_sum(const RunningSum *sum, const Node *node);

const Node *without_fields(const Node *lvalue);

/* The variable that the lvalue is, or is a field of; else NULL. */
const Symbol *variable_holding(const Node *lvalue);

/* Is it evaluated whenever the statement or declarator that holds it is? */
bool is_unconditional(const Node *node);

/* Does it mean the same in every iteration, provided that the memory it reads does? */
bool stays_the_same(const Finder *finder, const Node *node);

/* cursor.c: fills in the step, slots and mentions. False if the sum is no cursor. */
bool trace_cursor(const Finder *finder);

/* Does the loop do no more with its mentions than read them, and make the one update? */
bool are_mentions_plain(const RunningSum *sum);

/* Each of these gives the reason why it cannot be done, or NULL. */
const char *find_first_pass(const Finder *finder); /* slice.c */
const char *prove_blocks(const Finder *finder);    /* blocks.c */

#endif
