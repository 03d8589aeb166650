/* terms.h - Writes a strict rule's arguments and conditions for one nest. */
#ifndef EMITTER_KERNEL_TERMS_H
#define EMITTER_KERNEL_TERMS_H

#include "emitter/prologue/prologue.h"

/* The name of the flat copy of an array. */
const char *copy_name(const Prologue *prologue, const KernelArray *array);

/* The user's own element at the least indices. */
const char *write_first_element(const Prologue *prologue, const KernelArray *array);

const char *write_term(const Prologue *prologue, const KernelCall *call, RuleTerm term);

/* The rule's expression, with each term written out. Integers are computed in long. */
const char *write_with_terms(const Prologue *prologue, const KernelCall *call, const Node *node);

/* With -DREAL=double, no #if can tell that a later build says float. So the sizes are checked, and
 * the pointers are cast so that such a build still compiles. */
static inline bool type_may_change(const Unit *unit)
{
    return unit->input->expands_command_line_text;
}

#endif
