/* uses.h - What the code of an OpenACC construct does with a variable's name. */
#ifndef TRANSFORM_OPENACC_USES_H
#define TRANSFORM_OPENACC_USES_H

#include "analysis/openacc/attributes.h"
#include "analysis/openacc/changes.h"
#include "analysis/symbolic/poly.h"

/* Has a `loop` construct its own copy, as its index or by `private`? */
bool acc_binds(const AccConstruct *loop, const Symbol *variable);

/* The entry by which each gang has a section of its own, or NULL. */
const AccVariable *gang_section(const AccConstruct *compute, const Symbol *variable);

/* The names in the statement that mean the variable itself, and not the copy of a loop there. */
NodeVec free_uses(const AccConstructs *constructs, const Node *statement, const Symbol *variable);

/* Might it change a part of the array or struct, or of what the pointer leads to? */
bool use_changes_contents(const Node *use);

/* Is the pointer subscripted or followed there? */
bool use_follows(const Node *use);

/* Might some of these change the variable, if only later through its address? */
bool uses_change(const NodeVec *uses);

/* Is it a number or a pointer of which no device has a copy between regions, so that the host's
 * value is the only one? */
bool is_host_scalar(const AccConstructs *constructs, const AccConstruct *compute,
                    const Symbol *variable);

/* Does the code touch nothing but such numbers? The host can then run it in a device's stead. */
bool is_host_code(const AccConstructs *constructs, const AccConstruct *compute, const Node *node);

/* The same for an invariant of a loop, which may also be such a pointer. */
bool is_host_atom(const AccConstructs *constructs, const AccConstruct *compute, const Atom *atom);

/* Does a jump leave the statement, or might one enter it? */
bool has_open_jumps(const Node *statement);

#endif
