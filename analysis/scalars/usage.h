/* usage.h - How each variable is used anywhere in the file, whatever the order. */
#ifndef ANALYSIS_SCALARS_USAGE_H
#define ANALYSIS_SCALARS_USAGE_H

#include "analysis/analysis.h"

/* An assignment to a variable by name, or its declaration in a block. */
typedef struct {
    TokenIndex at;
    const Symbol *variable;
    const Node *node; /* the name, or the declarator */
} Write;

typedef VEC(const Node *) NodeVec;

typedef struct {
    const Write *items;
    size_t count;
} Writes;

void find_usage(Analysis *analysis);

Writes writes_in(const Analysis *analysis, TokenRange tokens);
Writes writes_of(const Analysis *analysis, const Symbol *variable, TokenRange tokens);
size_t count_writes(const Analysis *analysis, const Symbol *variable, TokenRange tokens);

/* Is it a symbol of this file? */
bool declares(const Analysis *file, const Symbol *variable);

/* Every name of the variable in an expression of this file. */
const NodeVec *uses_of(const Analysis *analysis, const Symbol *variable);

/* The questions below take a variable of any file. */

/* Might a pointer, or code that we cannot see, reach the variable? */
bool is_exposed(const Analysis *analysis, const Symbol *variable);

/* A parameter that always holds what the caller passed. */
bool is_unchanged_parameter(const Analysis *analysis, const Symbol *variable);

/* A local pointer that only ever holds null or what an allocator has just returned. */
bool holds_fresh_memory(const Analysis *analysis, const Symbol *variable);

bool is_declared_in(const Symbol *symbol, TokenRange tokens);

/* Of a local variable. */
bool is_register(const Symbol *variable);

void mark_threadprivate(Analysis *analysis, const Name *name);
bool differs_between_threads(const Analysis *analysis, const Symbol *variable);

/* `a[i].x` only reads or writes a part of a. `&a[i]`, or `a[i]` as a row that decays to a pointer,
 * hands out an address. */
bool gives_address(const Node *use, bool has_missing_header);

#endif
