#include "transform/restructure/profile.h"

#include "analysis/expression.h"
#include "analysis/library.h"
#include "analysis/shapes/shape.h"
#include "transform/simd/math.h"
#include "transform/work.h"

#include <math.h>

enum {
    LONG_SINGLE_LOOP = 100000,
    SHORT_LOOP = 8,
    LONG_LOOP = 1000,
    LONG_DEEP_LOOP = 200, /* in a nest of four or more */
    UNCACHED_ELEMENTS = 1 << 24,
    FAR_BYTES = 8192, /* between two rows of a table, or two elements that data select */
};

/* In cycles. */
static const double OPERATION = 0.4, DIVISION = 4, CALL = 6, MATH_CALL = 25, INNER_LOOP = 40;
static const double FLOAT_LATENCY = 3.5, DIVISION_LATENCY = 14, STORE_LATENCY = 4;

typedef struct {
    const RegularNest *nest;
    double large;
    double *middles; /* of the indices, by their range's position */
    bool is_smooth;  /* see is_smooth() */
} Estimator;

static size_t position_of_range(const RegularNest *nest, const Range *range)
{
    size_t position = 0;
    while (position + 1 < nest->ranges.count && nest->ranges.items[position] != range)
        position++;
    return position;
}

double average_trips(const Profile *profile, const Range *range)
{
    return profile->trips[position_of_range(profile->nest, range)];
}

bool is_always_short(const Profile *profile, const Range *range)
{
    const size_t position = position_of_range(profile->nest, range);
    return position < 64 && (profile->short_ranges >> position & 1);
}

static uint64_t find_short_ranges(const RegularNest *nest)
{
    uint64_t found = 0;
    for (size_t i = 0; i < nest->ranges.count && i < 64; i++) {
        const Poly *extent = range_extent(nest->arena, nest->ranges.items[i]);
        int64_t value = 0;
        if (poly_is_constant(poly_fold(nest->arena, extent, CONSTANT_OVERRIDABLE), &value) &&
            value < SHORT_LOOP)
            found |= UINT64_C(1) << i;
    }
    return found;
}

/* An unknown that only shortens loops, as `from` does, is taken to be 0. */
static double value_of_atom(const Estimator *estimator, const Atom *atom)
{
    if (atom->range)
        return estimator->middles[position_of_range(estimator->nest, atom->range)];
    if (atom->constancy != NOT_CONSTANT)
        return (double)atom->value;
    bool lengthens = false, shortens = false;
    FOR_EACH(const Range *const, range, estimator->nest->ranges) {
        Arena *arena = estimator->nest->arena;
        int64_t slope = 0;
        if (!poly_mentions((*range)->low, atom) && !poly_mentions((*range)->high, atom))
            continue;
        poly_is_constant(poly_coefficient(arena, range_extent(arena, *range), atom), &slope);
        lengthens |= slope > 0;
        shortens |= slope < 0;
    }
    return !shortens ? estimator->large : lengthens ? estimator->large / 2 : 0;
}

static double evaluate(const Estimator *estimator, const Poly *poly)
{
    double sum = 0;
    for (int t = 0; poly && t < poly->count; t++) {
        double product = (double)poly->terms[t].coefficient;
        for (int i = 0; i < poly->terms[t].degree; i++)
            product *= value_of_atom(estimator, poly->terms[t].atoms[i]);
        sum += product;
    }
    return sum;
}

/* An index is no longer than a dimension that it runs along. */
static double longest_allowed(const RegularNest *nest, const Range *range)
{
    double longest = INFINITY;
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH(const Touch, touch, (*statement)->touches)
            for (const Place *step = touch->access.place; step->outer; step = step->outer)
                if (poly_mentions(step->index, range->index[FIRST]) && step->outer->type &&
                    step->outer->type->kind == TYPE_ARRAY && step->outer->type->length > 0)
                    longest = fmin(longest, (double)step->outer->type->length);
    return longest;
}

static double size_of_type(const Estimator *estimator, const Type *type)
{
    if (type_size(type) > 0)
        return (double)type_size(type);
    return type && type->kind == TYPE_ARRAY ? estimator->large * size_of_type(estimator, type->base)
                                            : 8;
}

static double find_stride(const Estimator *estimator, const Touch *touch, const Range *range)
{
    const Place *place = touch->access.place;
    if (touch->temporary || !touch_follows(touch, range))
        return 0;
    if (!place_follows_indices(place))
        return range_encloses(range, touch->access.range) ? FAR_BYTES : 0;
    double stride = 0;
    for (const Place *step = place; step->outer; step = step->outer) {
        const bool is_row = place->base.kind == BASE_ROWS && step->depth == 1;
        if (!step->field)
            stride += evaluate(estimator, poly_coefficient(estimator->nest->arena, step->index,
                                                           range->index[FIRST])) *
                      (is_row ? FAR_BYTES : size_of_type(estimator, step->type));
    }
    return stride ? fabs(stride) : FAR_BYTES;
}

static bool divides(const Node *node)
{
    const TokenKind op = node->kind == NODE_ASSIGN && node->op != TOKEN_ASSIGN
                             ? token_without_assign(node->op)
                             : node->op;
    return op == TOKEN_SLASH || op == TOKEN_PERCENT;
}

static bool computes(const Node *node)
{
    return node->kind == NODE_BINARY || node->kind == NODE_CONDITIONAL || node->kind == NODE_CALL ||
           (modified_operand(node) && !is_plain_assignment(node));
}

static double find_latency(const Statement *statement, const Touch *touch)
{
    double longest = 0;
    FOR_EACH(const Node *const, name, touch->nodes) {
        double latency = touch->temporary ? 0 : STORE_LATENCY;
        for (const Node *node = (*name)->parent;
             node != statement->first->parent && node_is_expression(node); node = node->parent)
            if (computes(node))
                latency += divides(node) || node->kind == NODE_CALL ? DIVISION_LATENCY
                           : node->type->kind == TYPE_FLOATING      ? FLOAT_LATENCY
                                                                    : 1;
        longest = fmax(longest, latency);
    }
    return longest;
}

static ControlFlow flow_of(const Node *node)
{
    if (node->kind == NODE_CALL)
        return calls_family(node, "fabs") || !*library_name(node) ? FLOW_SELECTS : FLOW_SCALAR;
    if (node_is_loop(node) || node->kind == NODE_SWITCH)
        return FLOW_SCALAR;
    if (node_is_expression(node) && node->type->kind != TYPE_POINTER &&
        node->type->kind != TYPE_ARRAY && node->type->kind != TYPE_RECORD &&
        node->type->kind != TYPE_FUNCTION &&
        (!type_is_real(node->type) || type_size(node->type) > 8 ||
         (divides(node) && type_is_integer(node->type))))
        return FLOW_SCALAR;
    if (node->kind == NODE_IF || is_binary(node, TOKEN_AND) || is_binary(node, TOKEN_OR))
        return FLOW_BRANCHES;
    return node->kind == NODE_CONDITIONAL ? FLOW_SELECTS : FLOW_STRAIGHT;
}

/* Vector math may differ in a last bit, which must not grow into a branch or a whole unit. */
static bool is_smooth(const Node *node)
{
    const Type *result = node->kind == NODE_INIT_DECLARATOR ? node->symbol->type : node->type;
    FOR_EACH_CHILD(child, node)
        if (!is_smooth(child) ||
            (node_is_expression(child) && child->type->kind == TYPE_FLOATING &&
             (node_is_expression(node) || node->kind == NODE_INIT_DECLARATOR) &&
             result->kind != TYPE_FLOATING))
            return false;
    return node->kind == NODE_CALL ? call_kind(node) == CALL_MATH || calls_family(node, "fabs")
                                   : flow_of(node) == FLOW_STRAIGHT;
}

static bool is_smooth_throughout(const RegularNest *nest)
{
    FOR_EACH(Statement *const, statement, nest->statements)
        FOR_EACH_PART_OF(item, *statement)
            if (!is_smooth(item))
                return false;
    return true;
}

static bool admits_math(const Estimator *estimator, StatementProfile *profile, const Node *node)
{
    return node->kind == NODE_CALL && call_kind(node) == CALL_MATH &&
           (estimator->is_smooth || calls_family(node, "sqrt")) &&
           admit_math_call(estimator->nest->analysis, node, false, &profile->math);
}

/* Compilers strength-reduce subscripts, so these count for nothing. */
static void add_work(const Estimator *estimator, StatementProfile *profile, const Node *node)
{
    const ControlFlow flow = admits_math(estimator, profile, node) ? FLOW_SELECTS : flow_of(node);
    profile->flow = flow > profile->flow ? flow : profile->flow;
    if (node_is_loop(node))
        profile->cycles += INNER_LOOP;
    else if (node->kind == NODE_CALL)
        profile->cycles +=
            flow_of(node) == FLOW_SCALAR && !calls_family(node, "sqrt") ? MATH_CALL : CALL;
    else if (computes(node))
        profile->cycles += divides(node) ? DIVISION : OPERATION;
    FOR_EACH_CHILD(child, node)
        if (node->kind != NODE_INDEX)
            add_work(estimator, profile, child);
}

static StatementProfile profile_statement(const Estimator *estimator, const Statement *statement)
{
    StatementProfile profile = {
        .widest = 1,
        .touches = ARENA_ARRAY(estimator->nest->arena, TouchProfile, statement->touches.count)};
    FOR_EACH_PART_OF(item, statement)
        add_work(estimator, &profile, item);
    FOR_EACH(const Touch, touch, statement->touches) {
        TouchProfile *own = &profile.touches[touch - statement->touches.items];
        const Type *type = touch->access.place->type;
        own->size = type ? size_of_type(estimator, type) : 8;
        own->latency = find_latency(statement, touch);
        if (!type || type->kind != TYPE_POINTER)
            profile.widest = fmax(profile.widest, own->size);
        if (type && type->kind != TYPE_POINTER && !type_is_real(type))
            profile.flow = FLOW_SCALAR;
        for (const Range *range = statement->range; range; range = range->parent)
            own->strides[range->depth] = find_stride(estimator, touch, range);
    }
    return profile;
}

/* A stretch is fused for the sake of arrays that no cache holds. */
static double unknown_trips(const Loop *loop)
{
    if (loop->is_stretch)
        return pow(UNCACHED_ELEMENTS, 1.0 / (loop->height > 1 ? 2 : 1));
    return loop->height == 1 ? LONG_SINGLE_LOOP : loop->height < 4 ? LONG_LOOP : LONG_DEEP_LOOP;
}

static bool is_mirror(const RegularNest *nest)
{
    return !nest->loop->is_stretch && is_triangular(nest->ranges.items[0]) &&
           shape_of(nest->analysis, nest->loop) == SHAPE_TRANSPOSE;
}

Profile profile_nest(const RegularNest *nest, const Machine *machine)
{
    Arena *arena = nest->arena;
    const Estimator estimator = {nest, unknown_trips(nest->loop),
                                 ARENA_ARRAY(arena, double, nest->ranges.count),
                                 is_smooth_throughout(nest)};
    const Profile profile = {nest,
                             machine,
                             ARENA_ARRAY(arena, StatementProfile, nest->statements.count),
                             ARENA_ARRAY(arena, double, nest->ranges.count),
                             find_short_ranges(nest),
                             .is_mirror = is_mirror(nest)};
    for (size_t i = 0; i < nest->ranges.count; i++) {
        const Range *range = nest->ranges.items[i];
        const double low = evaluate(&estimator, range->low),
                     high = evaluate(&estimator, range->high);
        estimator.middles[i] = (low + high) / 2;
        profile.trips[i] = fmax(1, fmin(high - low + 1, longest_allowed(nest, range)));
    }
    FOR_EACH(Statement *const, statement, nest->statements)
        profile.statements[(*statement)->number] = profile_statement(&estimator, *statement);
    return profile;
}

/* Does the value of that loop, one of the leaf's own, change from one iteration of `loop` to the
 * next? */
static bool moves_with(const Part *leaf, const Range *range, const Part *loop)
{
    const Part *own = loop_of(leaf, range);
    return own == loop ||
           (part_holds(loop, own) && poly_mentions(own->value, loop->variable->index[FIRST]));
}

Step step_of(const Profile *profile, const Part *leaf, const Touch *touch, const Part *loop)
{
    const TouchProfile *own = touch_profile(profile, leaf, touch);
    const Buffer *buffer = buffer_for(leaf, touch);
    Step step = STEP_NONE;
    for (const Range *range = leaf->statement->range; range; range = range->parent) {
        if (!moves_with(leaf, range, loop))
            continue;
        bool moves = own->strides[range->depth] != 0,
             is_next = own->strides[range->depth] == own->size;
        if (buffer && buffer->axes.count && VEC_LAST(buffer->axes).loop->variable == range)
            moves = is_next = true;
        else if (buffer && buffer->is_temporary)
            FOR_EACH(const Axis, axis, buffer->axes)
                moves |= axis->loop->variable == range;
        if (moves)
            step = step == STEP_NONE && is_next ? STEP_NEXT : STEP_FAR;
    }
    return step;
}
