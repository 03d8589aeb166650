/* construct.h - The OpenACC directives of a file, each tied to the code that it governs.
 * They form a forest. A combined directive, such as `parallel loop`, is one construct. */
#ifndef ANALYSIS_OPENACC_CONSTRUCT_H
#define ANALYSIS_OPENACC_CONSTRUCT_H

#include "analysis/loops/loop.h"
#include "parser/openacc/directive.h"

typedef struct AccConstruct AccConstruct;
struct AccConstruct {
    /* Only the clauses that hold for the target: none of another `device_type`. */
    const AccDirective *directive;
    const Node *pragma;
    const Node *statement; /* after any further pragmas; NULL if it governs none */
    const Node *function;  /* that it stands in, or NULL */
    const Symbol *routine; /* that a `routine` directive is about */
    const AccConstruct *parent;
    const AccConstruct *compute; /* the `parallel`, `serial` or `kernels` that it is or lies in */

    /* Of a `loop`. */
    VEC(Loop *) loops;   /* outermost first; more than one by `collapse` or `tile` */
    bool is_independent; /* by that clause, or by default; not if its iterations run in turn */
    bool may_span_gangs; /* so memory that is private to a gang may differ between iterations */
    bool is_claimed;     /* its proof takes that independence on trust; see claim.h */
    const char *why_no_claim;
};

typedef struct {
    Analysis *analysis;
    VEC(AccConstruct *) all; /* in source order, so each is followed by those inside it */
    Map of_loop;
} AccConstructs;

/* NULL after an error. */
AccConstructs *find_constructs(Analysis *analysis, bool targets_device);

/* The `loop` construct that the loop belongs to, or NULL. */
static inline const AccConstruct *acc_construct_of(const AccConstructs *constructs,
                                                   const Loop *loop)
{
    return map_get(&constructs->of_loop, loop);
}

/* The nearest construct around it that has one of these AccRoles, or NULL. */
const AccConstruct *acc_around(const AccConstruct *construct, unsigned roles);

/* By `num_gangs(1)`. The construct may be NULL. */
bool acc_has_one_gang(const AccConstruct *compute);

/* Does the node lie in the construct's statement? */
bool acc_governs(const AccConstruct *construct, const Node *node);

/* These begin "OpenACC directive 'NAME': " or "OpenACC clause 'NAME': ", and give false. */
bool acc_refuse(const Analysis *analysis, const AccConstruct *construct, const char *format, ...)
    PRINTF_LIKE(3, 4);
bool acc_refuse_clause(const Analysis *analysis, const AccClause *clause, const char *format, ...)
    PRINTF_LIKE(3, 4);

void dump_constructs(Text *out, const AccConstructs *constructs);

#endif
