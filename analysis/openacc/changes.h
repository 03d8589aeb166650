/* changes.h - What a piece of code may do to a variable that OpenACC gives it a copy of.
 * These go by the text alone, so they can be asked before any loop is read. */
#ifndef ANALYSIS_OPENACC_CHANGES_H
#define ANALYSIS_OPENACC_CHANGES_H

#include "analysis/scalars/usage.h"

bool lies_in(const Node *node, const Node *code);

/* The variable's names in the code, in source order. */
NodeVec uses_in(const Analysis *analysis, const Symbol *variable, const Node *code);

/* With `is_pointee`, these speak of what the variable points to. */
bool use_gives_address(const Node *use, bool is_pointee);
bool use_may_change(const Node *use, bool is_pointee);
bool gives_address_in(const Analysis *analysis, const Symbol *variable, bool is_pointee,
                      const Node *code);
bool may_change_in(const Analysis *analysis, const Symbol *variable, bool is_pointee,
                   const Node *code);

/* Is it assigned to, or stepped? */
bool is_modified(const Node *lvalue);

/* Is the name read, rather than just assigned to? */
bool use_reads(const Node *use);

/* Is a scalar's new value ever made from its old one, as in `k++` or `s = s + x`? */
bool updates_itself_in(const Analysis *analysis, const Symbol *variable, const Node *code);

/* Might the statement of a construct read the value that the scalar has when it begins? */
bool reads_first_value(const Analysis *analysis, const Symbol *variable, const Node *code);

#endif
