/* Answers a strict rule's `requires`. What cannot be proved is checked at run time, if it can be.
 */
#include "transform/kernel/binder.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/memory/footprint.h"
#include "analysis/scalars/flow.h"
#include "analysis/scalars/usage.h"
#include "ast/fold.h"
#include "transform/kernel/conversion.h"

#include <inttypes.h>
#include <string.h>

static const NestBinding *binding_named(const Binder *binder, const char *name)
{
    return nest_binding(binder->match,
                        intern_string(&binder->analysis->unit->context->names, name));
}

static const Type *type_of(const Binder *binder, const NestBinding *binding)
{
    if (binding->role == NEST_INDEX)
        return binding->range->index[FIRST]->type;
    if (binding->role == NEST_FUNCTION)
        return binding->node->type->base;
    return binding->value.parts.count == 1 ? binding->value.parts.items[0].form->node->type
                                           : binder->call->element;
}

static const char *require_type(const Binder *binder, const NestBinding *binding, const char *names)
{
    const char *why = why_not_listed(binder->analysis->unit, type_of(binder, binding), names);
    return why ? format_string(binder->arena, "it is %s", why) : NULL;
}

static Access access_of(const Binder *binder, const KernelArray *array, const Offsets *mention)
{
    return (Access){
        .place = nest_shifted(binder->arena, binder->match, array->binding->element, mention, 1),
        .node = array->binding->node,
        .range = binder->match->statement->range,
        .is_certain = mention->is_certain};
}

/* The dependence test is of no use here: `restrict` does not keep apart what is only read. */
static bool guard_apart(const Binder *binder, const Access *a, const Access *b)
{
    const Body *body = binder->match->nest->loop->body;
    Footprint first, second;
    if (a->place->base.object && b->place->base.object &&
        !base_equal(a->place->base, b->place->base))
        return true;
    return !place_equal(a->place, b->place) && find_footprint(binder->guard, body, a, &first) &&
           find_footprint(binder->guard, body, b, &second) &&
           guard_footprints(binder->guard, CHECK_APART, first, second);
}

/* The proof has kept the target apart from all but its own element. */
static bool are_apart(const Binder *binder, const KernelArray *a, const KernelArray *b)
{
    const KernelArray *target = binder->call->arrays.items;
    if (a->copy_size || b->copy_size || !a->start || !b->start)
        return a != b;
    FOR_EACH(const Offsets, in_a, a->pattern->mentions) {
        FOR_EACH(const Offsets, in_b, b->pattern->mentions) {
            const Access first = access_of(binder, a, in_a), second = access_of(binder, b, in_b);
            if (a == target || b == target ? place_equal(first.place, second.place)
                                           : !guard_apart(binder, &first, &second))
                return false;
        }
    }
    return true;
}

static bool is_freed_at(const Node *use)
{
    const Node *call = consumer_of(use);
    return call->kind == NODE_CALL && strcmp(library_name(call), "free") == 0;
}

/* Does this use of an array, or of the only pointer to one, leave no other way to reach it? */
static bool keeps_to_itself(const Node *use)
{
    const Node *consumer = consumer_of(use);
    if (use->type->kind == TYPE_ARRAY)
        return !gives_address(use, false);
    if (consumer->kind == NODE_INDEX)
        return type_is_real(consumer->type) && consumer_of(consumer)->kind != NODE_ADDRESS;
    return consumer->kind == NODE_UNARY || is_binary(consumer, TOKEN_EQUAL) ||
           is_binary(consumer, TOKEN_NOT_EQUAL) || is_freed_at(use) ||
           (is_plain_assignment(consumer) && node_strip(consumer->assign.target) == use &&
            consumer_of(consumer)->kind == NODE_EXPRESSION_STATEMENT);
}

/* It is if it is local, known by one name, and never named again but to be freed. */
static bool is_array_dead(const Binder *binder, const Place *element)
{
    const Loop *loop = binder->match->nest->loop;
    const Base base = element->base;
    const Symbol *variable =
        base.kind == BASE_POINTER ? variable_of(base.pointer->node) : base.object;
    if (!variable || variable->storage != STORAGE_AUTOMATIC ||
        binder->match->nest->statements.count > 1 ||
        (base.pointer && !holds_fresh_memory(binder->analysis, variable)) ||
        (loop->parent && !is_declared_in(variable, loop->parent->node->tokens)) ||
        holds_kind(loop->function, NODE_LABEL))
        return false;
    FOR_EACH(const Node *const, use, *uses_of(binder->analysis, variable))
        if ((*use)->tokens.begin < loop->node->tokens.end ? !keeps_to_itself(*use)
                                                          : !is_freed_at(*use))
            return false;
    return true;
}

static bool is_dead_after(const Binder *binder, const NestBinding *binding)
{
    const Loop *loop = binder->match->nest->loop;
    if (!binding->element)
        return !is_live_after(
            binder->analysis,
            binding->range ? binding->range->loop->header.index : variable_of(binding->node), loop);
    /* The kernel may then overwrite it, so it must not be another argument as well. */
    FOR_EACH(const KernelArray, other, binder->call->arrays)
        if (other->binding != binding && other->binding->element &&
            base_equal(other->binding->element->base, binding->element->base))
            return false;
    return is_array_dead(binder, binding->element);
}

/* The condition with a number for each term; NULL if some term is not the same in every run. */
static Node *with_numbers(const Binder *binder, const Node *node)
{
    const RuleTerm term = read_term(binder->match->pattern, node);
    Node *copy = arena_copy(binder->arena, node, sizeof *node);
    int64_t value = 0;
    copy->type = type_basic(BASIC_LONG);
    if (term.kind != TERM_NONE) {
        const Poly *poly = kernel_term_poly(binder->arena, binder->call, term);
        if (!poly_is_constant(poly_fold(binder->arena, poly, CONSTANT_NAMED), &value) || value < 0)
            return NULL;
        *copy = (Node){NODE_NUMBER, .type = copy->type,
                       .name = intern_string(&binder->analysis->unit->context->names,
                                             format_string(binder->arena, "%" PRId64 "L", value))};
        return copy;
    }
    if (node->kind != NODE_BINARY && node->kind != NODE_UNARY && node->kind != NODE_PAREN)
        return pattern_integer(node, &value) ? copy : NULL;
    for (int slot = 0; slot < MAX_KIDS; slot++)
        if (node->kids[slot] && !(copy->kids[slot] = with_numbers(binder, node->kids[slot])))
            return NULL;
    return copy;
}

static const char *require_condition(const Binder *binder, const Node *condition)
{
    const Node *constant = with_numbers(binder, condition);
    int64_t holds = 0;
    if (constant && fold_integer(constant, &holds))
        return holds ? NULL : "it is false here";
    VEC_PUSH(binder->arena, binder->call->conditions, condition);
    return NULL;
}

static const char *why_unmet(const Binder *binder, const Requirement *requirement,
                             const Node *condition)
{
    if (condition)
        return require_condition(binder, condition);
    const NestBinding *subject = binding_named(binder, requirement->subject.text);
    switch (requirement->kind) {
    case REQUIRE_TYPE:
        return require_type(binder, subject, requirement->other);
    case REQUIRE_DISJOINT:
        return are_apart(
                   binder, kernel_array(binder->call, subject->name),
                   kernel_array(binder->call, binding_named(binder, requirement->other)->name))
                   ? NULL
                   : "they overlap, or no check can tell";
    case REQUIRE_DEAD_AFTER:
        return is_dead_after(binder, subject) ? NULL : "it may be read afterwards";
    default: /* a strict match is of pure code, with invariant values and affine elements */
        return NULL;
    }
}

static bool reads_elements(const NestPattern *pattern, const Node *node)
{
    const TermKind kind = read_term(pattern, node).kind;
    if (kind != TERM_NONE)
        return kind == TERM_SCALAR;
    FOR_EACH_CHILD(child, node)
        if (reads_elements(pattern, child))
            return true;
    return node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE;
}

/* Checks come before the whole nest, whose earlier statements may yet change what they read. */
static bool checks_too_early(const KernelCall *call)
{
    const NestMatch *match = call->match;
    bool reads = false;
    FOR_EACH(const Node *const, condition, call->conditions)
        reads |= reads_elements(match->pattern, *condition);
    FOR_EACH(const NarrowArgument, narrow, call->narrow_arguments)
        reads |= reads_elements(match->pattern, narrow->argument);
    return reads && match->statement != match->nest->statements.items;
}

const char *meet_requirements(Binder *binder)
{
    const CompiledRule *rule = binder->match->rule;
    const KernelArray *target = binder->call->arrays.items;
    FOR_EACH(const KernelArray, array, binder->call->arrays)
        if (array != target && !are_apart(binder, target, array))
            return format_string(binder->arena, "%s and %s would be the same array",
                                 target->pattern->name->text, array->pattern->name->text);
    for (size_t i = 0; i < rule->rule->kernel.requirement_count; i++) {
        const Requirement *requirement = &rule->rule->kernel.requirements[i];
        const char *why = why_unmet(binder, requirement, rule->conditions[i]);
        if (why)
            return format_string(binder->arena, "'%s' fails: %s",
                                 requirement_text(binder->arena, requirement), why);
    }
    return checks_too_early(binder->call)
               ? "a run-time check would read data that an earlier statement may change"
               : NULL;
}
