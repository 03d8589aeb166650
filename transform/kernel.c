#include "transform/kernel.h"

#include "analysis/normal/separable.h"
#include "ast/print.h"

/* A kernel beats the plain loops long before threads do. */
enum { KERNEL_HEAD_START = 4 };

static const Poly *lowest_index(Arena *arena, const Atom *atom, const void *closure)
{
    (void)arena;
    (void)closure;
    return atom->range ? atom->range->low : NULL;
}

static const Place *at_lowest_indices(Arena *arena, const Place *place)
{
    if (!place->outer)
        return place;
    const Place *outer = at_lowest_indices(arena, place->outer);
    return place->field
               ? place_field(arena, outer, place->field)
               : place_element(arena, outer, poly_map(arena, place->index, lowest_index, NULL),
                               place->type);
}

static bool bind_stride(Guard *guard, const Place *element, const Range *range,
                        KernelArgument *argument)
{
    Arena *arena = guard->arena;
    for (const Place *step = element; step->outer; step = step->outer) {
        const Poly *count =
            step->field ? NULL : poly_coefficient(arena, step->index, range->index[FIRST]);
        if (!count || poly_is_zero(count))
            continue;
        VEC_PUSH(arena, argument->stride,
                 (StridePart){count, step == element ? NULL : at_lowest_indices(arena, step)});
        if (!guard_admit(guard, count))
            return false;
    }
    return true;
}

/* Not so in a packed struct. */
static bool is_aligned(const Place *element)
{
    for (const Place *step = element; step->outer; step = step->outer)
        if (step->field && type_alignment(step->outer->type) < type_alignment(element->type))
            return false;
    return true;
}

static bool can_print(const Unit *unit, const Node *node)
{
    Text ignored = text_new(unit->context->arena);
    return print_as_written(&ignored, unit, node, "");
}

static bool bind_argument(const Unit *unit, Guard *guard, const NestMatch *match,
                          ArgumentPattern pattern, KernelArgument *argument)
{
    Arena *arena = guard->arena;
    const NestBinding *subject = nest_binding(match, pattern.subject);
    argument->kind = pattern.kind;
    switch (pattern.kind) {
    case ARGUMENT_COUNT:
        argument->count = poly_offset(arena, range_extent(arena, subject->range), 1);
        return guard_admit(guard, argument->count);
    case ARGUMENT_START:
        argument->start = at_lowest_indices(arena, subject->element);
        return is_aligned(argument->start) && guard_admit_place(guard, argument->start);
    case ARGUMENT_STRIDE:
        return bind_stride(guard, subject->element, nest_binding(match, pattern.index)->range,
                           argument);
    default:
        argument->scale = subject;
        FOR_EACH(const Node *const, factor, subject->factors)
            if (!can_print(unit, *factor))
                return false;
        return true;
    }
}

static bool bind_final_indices(const Unit *unit, Guard *guard, const Proof *proof, KernelCall *call)
{
    Arena *arena = guard->arena;
    FOR_EACH(const SharedScalar, scalar, proof->scalars) {
        FinalIndex final = {scalar->variable, NULL};
        FOR_EACH(const Range *const, each, call->match->nest->ranges)
            if ((*each)->loop->header.index == final.index)
                final.value = poly_add(arena, (*each)->counts_up ? (*each)->high : (*each)->low,
                                       (*each)->step);
        if (!guard_admit(guard, final.value) || is_ever_macro(unit->input, final.index->name))
            return false;
        VEC_PUSH(arena, call->final_indices, final);
    }
    return true;
}

static bool bind_call(const Unit *unit, Guard *guard, const Proof *proof, KernelCall *call)
{
    const NestMatch *match = call->match;
    NestPattern pattern;
    read_nest_pattern(match->rule->nests.items[0], &pattern);
    FOR_EACH_ITEM(written, match->rule->call->call.arguments) {
        KernelArgument argument = {0};
        if (!bind_argument(unit, guard, match, read_argument_pattern(&pattern, written), &argument))
            return false;
        VEC_PUSH(guard->arena, call->arguments, argument);
    }
    FOR_EACH(const NormalStatement, statement, match->nest->statements)
        if (statement != match->statement &&
            !can_print(unit, normal_statement_tree(guard->arena, match->nest, statement)))
            return false;
    return bind_final_indices(unit, guard, proof, call);
}

static bool guard_size(const NestMatch *match, int64_t min_work, Guard *guard, Threshold *threshold)
{
    Arena *arena = guard->arena;
    for (const Range *range = match->statement->range; range && min_work; range = range->parent) {
        const Poly *spare = poly_offset(arena, range_extent(arena, range),
                                        1 - match->rule->rule->kernel.least_count);
        if (!guard_not_negative(guard, spare))
            return false;
    }
    return find_threshold(match->nest->loop->body->range, (double)min_work / KERNEL_HEAD_START,
                          true, guard, threshold);
}

const char *prepare_kernel(Analysis *analysis, const NestMatch *match, int64_t min_work,
                           Guard *guard, Threshold *threshold, const KernelCall **call)
{
    Arena *arena = analysis->arena;
    KernelCall *bound = ARENA_NEW(arena, KernelCall);
    bound->match = match;
    bound->element = match->statement->target->type;
    if (!bound->element->name || !is_one_of(bound->element->name, match->rule->rule->kernel.types))
        return format_string(arena, "the kernel takes only these element types: %s",
                             match->rule->rule->kernel.types);
    if (!analysis->options.may_reorder_floats)
        return "the kernel may round differently; --fp=fast allows that";
    const Proof *proof = prove_separable(analysis, match->nest);
    if (proof->reason)
        return proof->reason;
    *guard = guard_copy(&proof->guard);
    if (!bind_call(analysis->unit, guard, proof, bound))
        return "its operands cannot be named outside the loops";
    if (!guard_size(match, min_work, guard, threshold))
        return "it is too small to be worth a kernel";
    if (match->rule->rule->kernel.is_unproved)
        bound->doubt = "the rule asks to be only proposed";
    *call = bound;
    return NULL;
}
