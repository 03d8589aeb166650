/* marks.h - The structs that `#pragma c2omp region` marks as nodes of lists, trees and graphs. */
#ifndef ANALYSIS_LINKED_MARKS_H
#define ANALYSIS_LINKED_MARKS_H

#include "ast/node.h"

/* The struct or union that a declaration is about, as `struct cell {...};`, `struct cell;` and
 * `typedef struct cell Cell;` are; else NULL. */
const Record *declared_record(const Node *declaration);

void mark_node_type(const Record *record);

static inline bool is_node_type(const Type *type)
{
    return type->kind == TYPE_RECORD && type->record->is_node;
}

/* Such a pointer holds a host address even on the device, so it is copied like a number. */
static inline bool is_node_pointer(const Type *type)
{
    return type && type->kind == TYPE_POINTER && is_node_type(type->base);
}

bool holds_node_pointer(const Type *type);

#endif
