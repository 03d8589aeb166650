#include "transform/kernel/kernel.h"

#include "analysis/normal/separable.h"
#include "analysis/normal/triangle.h"
#include "ast/print.h"
#include "transform/kernel/binder.h"

/* A kernel beats the plain loops long before threads do. */
enum { KERNEL_HEAD_START = 4 };

const KernelArray *kernel_array(const KernelCall *call, const Name *name)
{
    FOR_EACH(const KernelArray, array, call->arrays)
        if (array->pattern->name == name)
            return array;
    return NULL;
}

const Poly *kernel_count(Arena *arena, const KernelCall *call, int loop)
{
    return poly_offset(arena, widest_extent(arena, nest_range(call->match, loop)), 1);
}

const Poly *kernel_term_poly(Arena *arena, const KernelCall *call, RuleTerm term)
{
    if (term.kind == TERM_COUNT)
        return kernel_count(arena, call, term.loop);
    if (term.kind == TERM_BOUND)
        return nest_binding(call->match, term.subject)->bound;
    if (term.kind != TERM_STRIDE)
        return NULL;
    const Poly *sum = poly_constant(arena, 0);
    FOR_EACH(const StridePart, part, kernel_array(call, term.subject)->strides[term.loop])
        sum = part->row ? NULL : poly_add(arena, sum, part->count);
    return sum;
}

/* Each element of the target must take its terms in the pattern's order. */
static bool keeps_order_of_terms(const NestMatch *match)
{
    int depth = -1;
    for (int loop = 0; loop < match->pattern->loop_count; loop++) {
        const Range *range = nest_range(match, loop);
        if (array_follows_loop(match->pattern->arrays.items[0], loop))
            continue;
        if (!range->counts_up || range->depth < depth)
            return false;
        depth = range->depth;
    }
    return true;
}

static bool keeps_bits(const KernelCall *call)
{
    const NestMatch *match = call->match;
    if (call->element->kind != TYPE_FLOATING)
        return true;
    FOR_EACH(const KernelArray, array, call->arrays)
        if (!type_same(array->taken, call->element))
            return false;
    /* `$S += sum(...)` adds the old value last, where the loop adds to it first. */
    if (match->rule->call->kind == NODE_ASSIGN && match->rule->call->op != TOKEN_ASSIGN)
        return false;
    return match->rule->rule->kernel.is_exact && match->nest->keeps_bits &&
           keeps_order_of_terms(match);
}

static bool may_trap(const Node *node)
{
    FOR_EACH_CHILD(child, node)
        if (may_trap(child))
            return true;
    return node->kind == NODE_INDEX || node->kind == NODE_DEREFERENCE || node->kind == NODE_CALL ||
           node->op == TOKEN_ARROW ||
           ((node->op == TOKEN_SLASH || node->op == TOKEN_PERCENT) && type_is_integer(node->type));
}

/* An argument is evaluated even if the loops would never have got to it. */
static bool can_evaluate_early(const Binder *binder, const NestBinding *binding)
{
    const Unit *unit = binder->analysis->unit;
    FOR_EACH(const SignedForm, part, binding->value.parts)
        if (!can_print(unit, part->form->node) ||
            (part->form->is_conditional && may_trap(part->form->node)))
            return false;
    if (binding->role == NEST_FUNCTION)
        return binding->node->kind == NODE_IDENTIFIER && can_print(unit, binding->node) &&
               !starts_with(binding->node->name->text, "__builtin_");
    return binding->role != NEST_BOUND || guard_admit(binder->guard, binding->bound);
}

static bool bind_final_indices(Binder *binder)
{
    Arena *arena = binder->arena;
    FOR_EACH(const SharedScalar, scalar, binder->proof->scalars) {
        FinalIndex final = {scalar->variable, NULL};
        FOR_EACH(const Range *const, each, binder->match->nest->ranges)
            if ((*each)->loop->header.index == final.index)
                final.value = poly_add(arena, (*each)->counts_up ? (*each)->high : (*each)->low,
                                       (*each)->step);
        if (!guard_admit(binder->guard, final.value) ||
            is_ever_macro(binder->analysis->unit->input, final.index->name))
            return false;
        VEC_PUSH(arena, binder->call->final_indices, final);
    }
    return true;
}

bool kernel_has_copies(const KernelCall *call)
{
    FOR_EACH(const KernelArray, array, call->arrays)
        if (array->copy_size)
            return true;
    return false;
}

bool kernel_reuses_elements(const KernelCall *call)
{
    FOR_EACH(const KernelArray, array, call->arrays)
        if (array->pattern->rank == call->match->pattern->loop_count)
            return false;
    return true;
}

static const char *check_operands(Binder *binder)
{
    const NestMatch *match = binder->match;
    bool can_name = bind_final_indices(binder);
    for (int loop = 0; loop < match->pattern->loop_count; loop++)
        can_name &= guard_admit(binder->guard, kernel_count(binder->arena, binder->call, loop));
    FOR_EACH(const NestBinding, binding, match->bindings)
        can_name &= can_evaluate_early(binder, binding);
    can_name &= !kernel_has_copies(binder->call) ||
                !unit_uses_our_names(binder->analysis->unit, match->loop->node);
    /* The matched statement itself runs if there is no memory for the copies. */
    FOR_EACH(const NormalStatement, statement, match->nest->statements)
        can_name &= (statement == match->statement && !kernel_has_copies(binder->call)) ||
                    can_print(binder->analysis->unit,
                              normal_statement_tree(binder->arena, match->nest, statement));
    return can_name ? NULL : "its operands cannot be named outside the loops";
}

static bool guard_size(const NestMatch *match, int64_t min_work, Guard *guard, Threshold *threshold)
{
    Arena *arena = guard->arena;
    for (const Range *range = match->statement->range; range && min_work; range = range->parent) {
        const Poly *spare = poly_offset(arena, widest_extent(arena, range),
                                        1 - match->rule->rule->kernel.least_count);
        if (!guard_not_negative(guard, spare))
            return false;
    }
    return find_threshold(match->loop->body->range, (double)min_work / KERNEL_HEAD_START, true,
                          guard, threshold);
}

static const char *prove(Binder *binder)
{
    if (!binder->analysis->options.may_reorder_floats && !keeps_bits(binder->call))
        return "the kernel may round differently; --fp=fast allows that";
    binder->proof = prove_separable(binder->analysis, binder->match->nest, binder->match->statement,
                                    binder->match->rule->rule->kernel.is_in_place);
    *binder->guard = guard_copy(&binder->proof->guard);
    return binder->proof->reason;
}

static const char *bind_call(Analysis *analysis, const NestMatch *match, int64_t min_work,
                             Guard *guard, Threshold *threshold, KernelCall **call)
{
    static const char *(*const steps[])(Binder *) = {
        choose_signature, prove, bind_layouts, check_operands, bind_arguments, meet_requirements};
    if (match->miss)
        return match->miss;
    Arena *arena = analysis->arena;
    Binder binder = {analysis,    arena, match, NULL, guard, ARENA_NEW(arena, KernelCall),
                     min_work > 0};
    binder.call->match = match;
    binder.call->element = type_unqualified(match->statement->target->type);
    const char *reason = NULL;
    for (size_t i = 0; i < sizeof steps / sizeof *steps && !reason; i++)
        reason = steps[i](&binder);
    if (reason)
        return reason;
    if (!guard_size(match, min_work, guard, threshold))
        return "it is too small to be worth a kernel";
    doubt_omissions(&binder);
    if (match->rule->rule->kernel.is_unproved)
        add_doubt(&binder, "the rule asks to be only proposed");
    *call = binder.call;
    return NULL;
}

static size_t count_as_deep(const NestMatch *match)
{
    size_t count = 0;
    FOR_EACH(const NormalStatement, statement, match->nest->statements)
        count += statement->range->depth == match->statement->range->depth;
    return count;
}

const char *prepare_kernel(Analysis *analysis, const NestMatch *match, int64_t min_work,
                           Guard *guard, Threshold *threshold, const KernelCall **call)
{
    KernelCall *first = NULL, *other = NULL;
    const char *reason = bind_call(analysis, match, min_work, guard, threshold, &first);
    if (reason)
        return reason;
    size_t count = 1;
    for (const NestMatch *each = match->companion; each; each = each->companion) {
        Guard own = {0};
        if (bind_call(analysis, each, min_work, &own, &(Threshold){0}, &other) || other->doubt ||
            !guard_include(guard, &own))
            continue;
        other->companion = first->companion;
        first->companion = other;
        count++;
    }
    /* It would run on one thread, and take longer than all of the nest does on several. */
    if (min_work && match->rule->is_builtin && count < count_as_deep(match))
        return "another of its statements is as deep, and has no kernel";
    *call = first;
    return NULL;
}
