/* A kernel may lack a parameter for something in the pattern. That is safe where the nest has the
 * value that goes without saying: a scale of 1, an addend of 0, an index that starts from 0. */
#include "transform/kernel/binder.h"

#include "analysis/expression.h"

static bool is_passed(const NestMatch *match, const Node *node)
{
    const RuleTerm term = read_term(match->pattern, node);
    if (term.kind != TERM_NONE)
        return call_uses_term(match->rule, match->pattern, term);
    FOR_EACH_CHILD(child, node)
        if (!is_passed(match, child))
            return false;
    return true;
}

/* `$A == 2` leaves $A one value, which the kernel may know. `$A > 0` does not. */
static bool pins(const NestMatch *match, const Node *condition, RuleTerm term)
{
    condition = node_strip(condition);
    if (!is_binary(condition, TOKEN_AND) && !is_binary(condition, TOKEN_EQUAL))
        return false;
    const Node *left = node_strip(condition->binary.left),
               *right = node_strip(condition->binary.right);
    if (condition->op == TOKEN_AND)
        return pins(match, left, term) || pins(match, right, term);
    return (same_term(read_term(match->pattern, left), term) && is_passed(match, right)) ||
           (same_term(read_term(match->pattern, right), term) && is_passed(match, left));
}

static bool is_told(const Binder *binder, RuleTerm term)
{
    const NestMatch *match = binder->match;
    for (size_t i = 0; i < match->rule->rule->kernel.requirement_count; i++)
        if (pins(match, match->rule->conditions[i], term))
            return true;
    return call_uses_term(match->rule, match->pattern, term);
}

static bool knows_bound(const Binder *binder, const Node *bound)
{
    const Name *name = metavariable_of(bound);
    return !name || is_told(binder, (RuleTerm){TERM_BOUND, name, 0});
}

static bool knows_start(const Binder *binder, int loop)
{
    return knows_bound(binder, binder->match->pattern->loops[loop].start) ||
           poly_is_zero(nest_range(binder->match, loop)->low);
}

static bool is_same_bound(const Node *a, const Node *b)
{
    return node_equal(a, b) && !name_is(a->name, "$_");
}

static bool knows_count(const Binder *binder, int loop)
{
    const NestPattern *pattern = binder->match->pattern;
    const LoopPattern *own = &pattern->loops[loop];
    for (int other = 0; other < pattern->loop_count; other++)
        if (is_told(binder, (RuleTerm){TERM_COUNT, NULL, other}) &&
            (other == loop || (is_same_bound(own->start, pattern->loops[other].start) &&
                               is_same_bound(own->end, pattern->loops[other].end) &&
                               own->includes_end == pattern->loops[other].includes_end)))
            return true;
    return knows_start(binder, loop) && knows_bound(binder, own->end);
}

static bool computes_with_index(const Form *form, const Name *index)
{
    FOR_EACH(const SignedForm, operand, form->operands)
        if (computes_with_index(operand->form, index))
            return true;
    return form->kind == FORM_INDEX && form->node->name == index;
}

static void doubt_loop(Binder *binder, int loop)
{
    const NestPattern *pattern = binder->match->pattern;
    const Name *index = pattern->loops[loop].index;
    if (!knows_count(binder, loop))
        add_doubt(binder,
                  format_string(binder->arena, "the kernel is not given count(%s)", index->text));
    if (computes_with_index(pattern->free_value.form, index) && !knows_start(binder, loop))
        add_doubt(binder, format_string(binder->arena, "the kernel is not told where %s starts",
                                        index->text));
}

static bool is_missed(const Binder *binder, const NestBinding *binding)
{
    if (binding->role == NEST_FUNCTION)
        return !is_told(binder, (RuleTerm){TERM_FUNCTION, binding->name, 0});
    return (binding->value.parts.count || binding->value.is_negated) &&
           !is_told(binder, (RuleTerm){TERM_VALUE, binding->name, 0});
}

/* As `$S = sum(...)` does for the pattern `$S += ...`. */
static bool drops_old_target(const NestMatch *match)
{
    const ArrayPattern *target = match->pattern->arrays.items[0];
    const Node *call = match->rule->call;
    return target->is_read && call->kind == NODE_ASSIGN && call->op == TOKEN_ASSIGN &&
           !holds_term(match->pattern, call->assign.value,
                       (RuleTerm){TERM_SCALAR, target->name, 0}) &&
           !holds_term(match->pattern, call->assign.value, (RuleTerm){TERM_START, target->name, 0});
}

void doubt_omissions(Binder *binder)
{
    const NestMatch *match = binder->match;
    for (int loop = 0; loop < match->pattern->loop_count; loop++)
        doubt_loop(binder, loop);
    FOR_EACH(const NestBinding, binding, match->bindings)
        if (is_missed(binder, binding))
            add_doubt(binder,
                      format_string(binder->arena, "the kernel is not given %s, which is %s",
                                    binding->name->text,
                                    nest_binding_text(binder->analysis, binding)));
    if (drops_old_target(match))
        add_doubt(binder,
                  format_string(binder->arena, "the call drops what %s held before the loop",
                                match->pattern->arrays.items[0]->name->text));
}
