/* attributes.h - Whose is a variable inside a compute construct: each gang's own, or shared?
 * With no clause for it, a scalar is firstprivate in `parallel` and `serial`, and copied in and
 * out in `kernels`. An array or a struct is always copied in and out. */
#ifndef ANALYSIS_OPENACC_ATTRIBUTES_H
#define ANALYSIS_OPENACC_ATTRIBUTES_H

#include "analysis/openacc/construct.h"

typedef enum {
    ATTRIBUTE_LOCAL,        /* it is declared inside */
    ATTRIBUTE_PRIVATE,      /* by a clause, which may name a section of what it points to */
    ATTRIBUTE_FIRSTPRIVATE, /* likewise, or by default */
    ATTRIBUTE_REDUCTION,    /* of the construct or of an outermost loop; it implies `copy` */
    ATTRIBUTE_MAPPED,       /* by a data clause here, on a `data` around it, or on a `declare` */
    ATTRIBUTE_TRANSLATED,   /* a pointer, whose target such a clause names, or a `deviceptr` */
    ATTRIBUTE_COPIED,       /* by default */
} AccAttribute;

AccAttribute acc_attribute(const AccConstructs *constructs, const AccConstruct *compute,
                           const Symbol *variable);

/* Does each gang have a copy of the variable itself? */
bool acc_is_gang_private(const AccConstructs *constructs, const AccConstruct *compute,
                         const Symbol *variable);

/* Is it a `declare` whose scope holds the other construct? */
bool acc_is_visible_declare(const AccConstruct *declare, const AccConstruct *compute);

/* The innermost entry for it in a data clause that the construct can see, or NULL. */
const AccVariable *acc_visible_entry(const AccConstructs *constructs, const AccConstruct *compute,
                                     const Symbol *variable, const AccClause **clause);

/* The `default` clause that holds for the construct, or NULL. */
const AccClause *acc_default(const AccConstruct *compute);

/* As `default(none)` asks. The index of a directed loop needs none. */
bool acc_is_in_a_clause(const AccConstructs *constructs, const AccConstruct *compute,
                        const Symbol *variable);

/* Does the entry name memory behind a pointer, as `p[0:n]` does, rather than in the variable? */
bool acc_is_indirect(const AccVariable *entry);

/* Those that the statement names but does not declare, in the order of their first uses. */
Symbols acc_outer_variables(const Analysis *analysis, const Node *statement);

#endif
