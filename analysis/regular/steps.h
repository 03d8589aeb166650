/* steps.h - What read_regular_nest() does once it has the loops and statements, in this order. */
#ifndef ANALYSIS_REGULAR_STEPS_H
#define ANALYSIS_REGULAR_STEPS_H

#include "analysis/regular/regular.h"

/* touches.c: gives each statement its accesses to memory. */
void find_memory_touches(RegularNest *nest);

/* temporaries.c: adds those to scalars, and takes the shorthands out of the statements. */
void find_temporaries(RegularNest *nest);

/* wording.c: finds each statement's bytes and comments, and checks that no name can be captured. */
void find_wording(RegularNest *nest);

/* scratch.c: the loop that an array can be a temporary of, or NULL. */
const Loop *home_of_scratch(const RegularNest *nest, const Symbol *variable);

/* Adds the checks under which the arrays from outside are private. */
void guard_scratch(RegularNest *nest);

/* exits.c */
void find_exit_values(RegularNest *nest);

/* Does the nest name the variable only inside loops that count with it? */
bool only_counts(const RegularNest *nest, const Symbol *index);

/* Adds one mention to the statement's touches. */
void add_touch(RegularNest *nest, Statement *statement, Access access, const Temporary *temporary,
               const Node *node);

void mark_reductions(RegularNest *nest, Statement *statement);

/* The first reason stands. */
void refuse_nest(RegularNest *nest, const char *format, ...) PRINTF_LIKE(2, 3);

TokenRange statement_tokens(const Statement *statement);

/* The regular loop round the statement that counts with the variable, or NULL. */
const Range *range_counted_by(const Statement *statement, const Symbol *variable);

static inline bool can_declare(const Type *type)
{
    return type_is_real(type) && type->name && !type->is_enum;
}

static inline bool lies_within(const Node *node, TokenRange tokens)
{
    return tokens.begin <= node->tokens.begin && node->tokens.begin < tokens.end;
}

#endif
