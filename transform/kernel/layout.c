/* A kernel sees an array as a first element and a stride for each index. Where the call passes no
 * stride, it takes the array to be dense, with its last subscript moving fastest. An array that
 * cannot be seen so, such as a table of rows, is copied to and from one that can. */
#include "transform/kernel/binder.h"

#include "analysis/expression.h"
#include "analysis/scalars/usage.h"
#include "ast/print.h"

static const Place *at_lowest_indices(const Binder *binder, const Place *place)
{
    for (const Range *range = binder->match->statement->range; range; range = range->parent)
        place = place_substitute(binder->arena, place, range->index[FIRST], range->low);
    return place;
}

/* The distance must be a whole number of aligned elements, which it may not be among structs. */
static bool has_strides(const Place *element)
{
    bool is_below_field = false;
    for (const Place *step = element; step->outer; step = step->outer) {
        is_below_field |= step->field != NULL;
        if (step->field ? type_alignment(step->outer->type) < type_alignment(element->type)
                        : is_below_field && !poly_is_invariant(step->index))
            return false;
    }
    return element->base.kind != BASE_ROWS;
}

/* As x[-1] does, the start where `$X[$I + 1]` matches x[i]. C has no such address. */
static bool lies_before_array(const Place *element)
{
    int64_t index = 0;
    for (const Place *step = element; step->outer && element->base.object; step = step->outer)
        if (!step->field && poly_is_constant(step->index, &index) && index < 0)
            return true;
    return false;
}

static Stride find_stride(const Binder *binder, const Place *element, int loop)
{
    Stride stride = {0};
    const Atom *index = nest_range(binder->match, loop)->index[FIRST];
    for (const Place *step = element; step->outer; step = step->outer) {
        const Poly *count =
            step->field ? NULL : poly_coefficient(binder->arena, step->index, index);
        if (count && !poly_is_zero(count))
            VEC_PUSH(binder->arena, stride,
                     (StridePart){count, step == element ? NULL : at_lowest_indices(binder, step)});
    }
    return stride;
}

/* In this build; NULL if a row has a variable length. */
static const Poly *present_stride(const Binder *binder, const Stride *stride)
{
    Arena *arena = binder->arena;
    const Poly *sum = poly_constant(arena, 0);
    FOR_EACH(const StridePart, part, *stride) {
        const int64_t size = type_size(binder->call->element),
                      bytes = part->row ? type_size(part->row->type) : size;
        sum = bytes < 0 ? NULL : poly_add(arena, sum, poly_scale(arena, part->count, bytes / size));
    }
    return poly_fold(arena, sum, CONSTANT_OVERRIDABLE);
}

/* Later members are worse. */
typedef enum { DENSE, DENSE_IN_THIS_BUILD, PERHAPS_DENSE, NOT_DENSE } Density;

static Density find_density(const Binder *binder, const KernelArray *array, int dimension)
{
    Arena *arena = binder->arena;
    const ArrayPattern *pattern = array->pattern;
    const int loop = pattern->loops[dimension];
    const Poly *wanted = poly_constant(arena, 1), *wanted_now = wanted;
    if (dimension + 1 < pattern->rank) {
        const int inner = pattern->loops[dimension + 1];
        const Poly *count = kernel_count(arena, binder->call, inner);
        const RuleTerm stride = {TERM_STRIDE, pattern->name, inner};
        wanted = poly_multiply(arena, count, kernel_term_poly(arena, binder->call, stride));
        wanted_now = poly_multiply(arena, poly_fold(arena, count, CONSTANT_OVERRIDABLE),
                                   present_stride(binder, &array->strides[inner]));
    }
    const RuleTerm own = {TERM_STRIDE, pattern->name, loop};
    int64_t excess = 0;
    if (poly_equal(kernel_term_poly(arena, binder->call, own), wanted))
        return DENSE;
    if (poly_differ_by_constant(present_stride(binder, &array->strides[loop]), wanted_now, &excess))
        return excess ? NOT_DENSE : DENSE_IN_THIS_BUILD;
    /* The last stride is hardly ever 1 unless it says so. */
    return dimension + 1 < pattern->rank ? PERHAPS_DENSE : NOT_DENSE;
}

static Density pass_directly(const Binder *binder, KernelArray *array)
{
    const ArrayPattern *pattern = array->pattern;
    const Place *element = array->binding->element;
    Density worst = DENSE;
    if (!type_same(array->taken, binder->call->element) ||
        (element && (!has_strides(element) || lies_before_array(array->start))))
        return NOT_DENSE;
    if (!element)
        return DENSE;
    for (int loop = 0; loop < binder->match->pattern->loop_count; loop++)
        array->strides[loop] = find_stride(binder, element, loop);
    for (int i = 0; i < pattern->rank; i++) {
        const RuleTerm stride = {TERM_STRIDE, pattern->name, pattern->loops[i]};
        const Density density = call_uses_term(binder->match->rule, binder->match->pattern, stride)
                                    ? DENSE
                                    : find_density(binder, array, i);
        array->must_be_dense[stride.loop] = density != DENSE;
        worst = density > worst ? density : worst;
    }
    return worst;
}

/* The copy has a border as wide as the pattern's offsets reach. */
static void pass_copy(const Binder *binder, KernelArray *array)
{
    Arena *arena = binder->arena;
    *array = (KernelArray){array->pattern,
                           array->binding,
                           array->taken,
                           .start = array->start,
                           .copy_size = poly_constant(arena, 1),
                           .copy_start = poly_constant(arena, 0)};
    for (int i = array->pattern->rank; i-- > 0;) {
        const int loop = array->pattern->loops[i];
        int64_t least = 0, greatest = 0;
        FOR_EACH(const Offsets, mention, array->pattern->mentions) {
            least = mention->of_loop[loop] < least ? mention->of_loop[loop] : least;
            greatest = mention->of_loop[loop] > greatest ? mention->of_loop[loop] : greatest;
        }
        const Poly *stride = array->copy_size, *count = kernel_count(arena, binder->call, loop);
        VEC_PUSH(arena, array->strides[loop], (StridePart){stride, NULL});
        array->copy_start = poly_add(arena, array->copy_start, poly_scale(arena, stride, -least));
        array->copy_size =
            poly_multiply(arena, stride, poly_offset(arena, count, greatest - least));
    }
}

/* NULL if the array can be copied, and is used often enough to be worth it. */
static const char *why_no_copy(const Binder *binder, const ArrayPattern *array)
{
    const NestMatch *match = binder->match;
    if (binder->weighs_costs && array->rank == match->pattern->loop_count)
        return "a copy would cost as much as the loops";
    FOR_EACH(const Offsets, mention, array->mentions)
        if (!mention->is_certain || match->pattern->is_triangular)
            return "a copy would read elements that the loops may not";
    if (conditions_use_term(match->rule, match->pattern, (RuleTerm){TERM_START, array->name, 0}))
        return "a condition asks about its address";
    return NULL;
}

static bool can_name(const Binder *binder, const KernelArray *array)
{
    const Place *element = array->binding->element;
    if (!element)
        return true;
    for (int loop = 0; loop < binder->match->pattern->loop_count; loop++) {
        const Range *range = nest_range(binder->match, loop);
        if (array->copy_start && !guard_admit(binder->guard, range->low))
            return false;
        const Stride stride = find_stride(binder, element, loop);
        FOR_EACH(const StridePart, part, stride)
            if (!guard_admit(binder->guard, part->count))
                return false;
    }
    return guard_admit_place(binder->guard, array->start);
}

static const char *bind_layout(Binder *binder, KernelArray *array)
{
    if (array->binding->element)
        array->start = at_lowest_indices(binder, array->binding->element);
    const Density density = pass_directly(binder, array);
    const char *why_not = why_no_copy(binder, array->pattern);
    const Node *node = array->binding->node;
    if (density == NOT_DENSE && why_not)
        return format_string(
            binder->arena, "'%s' does not have the %s that the kernel takes, and %s",
            print_excerpt(binder->analysis->unit, node),
            type_same(array->taken, binder->call->element) ? "layout" : "type", why_not);
    const bool is_copied = density >= PERHAPS_DENSE && !why_not;
    if (is_copied)
        pass_copy(binder, array);
    const RuleTerm address = {TERM_START, array->pattern->name, 0};
    const bool has_no_address =
        !is_copied && !array->start && is_register(variable_of(node)) &&
        call_uses_term(binder->match->rule, binder->match->pattern, address);
    if (has_no_address || (is_copied && !array->copy_size) || !can_name(binder, array))
        return "its operands cannot be named outside the loops";
    return NULL;
}

const char *bind_layouts(Binder *binder)
{
    FOR_EACH(KernelArray, array, binder->call->arrays) {
        const char *reason = bind_layout(binder, array);
        if (reason)
            return reason;
    }
    return NULL;
}
