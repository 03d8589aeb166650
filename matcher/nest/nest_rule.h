/* nest_rule.h - What a strict rule's call and conditions may say, and the check that they do.
 * They are C expressions. Their *terms* are metavariables of the pattern, and these:
 *     count($I)       how many iterations the loop makes
 *     start($A)       the address of the element at the least indices; also written $A or &$S
 *     stride($A, $I)  how many elements that address moves as the index grows by one */
#ifndef MATCHER_NEST_RULE_H
#define MATCHER_NEST_RULE_H

#include "matcher/catalogue.h"
#include "matcher/nest/nest_pattern.h"

typedef enum {
    TERM_NONE,
    TERM_COUNT,
    TERM_START,
    TERM_STRIDE,
    TERM_BOUND,
    TERM_VALUE,
    TERM_FUNCTION,
    TERM_SCALAR, /* the target, if it has no subscript */
} TermKind;

typedef struct {
    TermKind kind;
    const Name *subject; /* the metavariable; for a count, NULL */
    int loop;            /* of a count or stride; else 0 */
} RuleTerm;

/* TERM_NONE if the node, as a whole, is no term. */
RuleTerm read_term(const NestPattern *pattern, const Node *node);

bool same_term(RuleTerm a, RuleTerm b);
bool holds_term(const NestPattern *pattern, const Node *node, RuleTerm wanted);
bool call_uses_term(const CompiledRule *rule, const NestPattern *pattern, RuleTerm term);
bool conditions_use_term(const CompiledRule *rule, const NestPattern *pattern, RuleTerm term);

/* Fills the rule's `nests`, or else its `why_loose`. False after an error. */
bool compile_nest_rule(Context *context, CompiledRule *rule);

/* For --explain: a rule about a loop may have been meant to be strict. */
void explain_loose_rules(Context *context, const Catalogue *catalogue);

#endif
