#include "matcher/nest/nest.h"

#include "analysis/dump.h"
#include "analysis/expression.h"
#include "ast/print.h"
#include "matcher/nest/nest_pattern.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const NestPattern *pattern;
    NestMatch match;
    NestBinding scale;
    VEC(const Place *) elements; /* the target, then the factors that vary */
    bool wants_unit_stride;
} Attempt;

const NestBinding *nest_binding(const NestMatch *match, const Name *name)
{
    FOR_EACH(const NestBinding, binding, match->bindings)
        if (binding->name == name)
            return binding;
    return NULL;
}

static bool add_element(Attempt *attempt, const Node *node)
{
    const Place *place = map_get(&attempt->match.nest->place_of_node, node_strip(node));
    VEC_PUSH(attempt->arena, attempt->elements, place);
    /* A lane of a vector has the whole vector for its place. */
    return place && place->base.kind != BASE_ROWS && type_same(place->type, node->type) &&
           type_same(node->type, attempt->match.statement->target->type);
}

static bool sort_factors(Attempt *attempt, const Node *written)
{
    const Node *node = node_strip(written);
    if (is_nest_invariant(attempt->match.nest, written)) {
        VEC_PUSH(attempt->arena, attempt->scale.factors, written);
        return type_is_real(written->type);
    }
    if (node->kind == NODE_UNARY && node->op == TOKEN_MINUS) {
        attempt->scale.is_negated = !attempt->scale.is_negated;
        return sort_factors(attempt, node->unary.operand);
    }
    if (node->kind == NODE_CAST && type_same(node->type, node->cast.operand->type))
        return sort_factors(attempt, node->cast.operand);
    if (is_binary(node, TOKEN_STAR))
        return sort_factors(attempt, node->binary.left) &&
               sort_factors(attempt, node->binary.right);
    return add_element(attempt, node);
}

/* Does the element move with the index, by a fixed distance? Nothing may follow a subscript that
 * moves but more subscripts, so that the distance is a whole number of elements. */
static bool moves_with(Arena *arena, const Place *place, const Range *range, bool *is_affine)
{
    bool moves = false, is_below_field = false;
    for (; place->outer; place = place->outer) {
        is_below_field |= place->field != NULL;
        if (place->field)
            continue;
        const Poly *stride = poly_coefficient(arena, place->index, range->index[FIRST]);
        *is_affine &= poly_is_invariant(stride) && (poly_is_zero(stride) || !is_below_field);
        moves |= !poly_is_zero(stride);
    }
    return moves;
}

static bool has_shape(const Attempt *attempt, const ArrayPattern *array, const Place *element)
{
    bool fits = true;
    for (int loop = 0; loop < attempt->pattern->loop_count; loop++) {
        const Name *index = attempt->pattern->loops[loop].index;
        bool is_subscript = false;
        for (int i = 0; i < array->rank; i++)
            is_subscript |= array->indices[i] == index;
        if (moves_with(attempt->arena, element, nest_binding(&attempt->match, index)->range,
                       &fits) != is_subscript)
            return false;
    }
    return fits;
}

static bool has_unit_stride(const Attempt *attempt)
{
    const Range *last =
        nest_binding(&attempt->match, attempt->pattern->arrays[0].indices[0])->range;
    int64_t stride = 0;
    return poly_is_constant(poly_coefficient(attempt->arena, attempt->elements.items[0]->index,
                                             last->index[FIRST]),
                            &stride) &&
           stride == 1;
}

/* `taken` has a bit for each element already bound. */
static bool bind_arrays(Attempt *attempt, int position, unsigned taken)
{
    if (position == attempt->pattern->array_count)
        return !attempt->wants_unit_stride || has_unit_stride(attempt);
    const ArrayPattern *array = &attempt->pattern->arrays[position];
    for (size_t i = 0; i < (position == 0 ? 1 : attempt->elements.count); i++) {
        if ((taken >> i & 1) || !has_shape(attempt, array, attempt->elements.items[i]))
            continue;
        VEC_PUSH(attempt->arena, attempt->match.bindings,
                 (NestBinding){array->name, .element = attempt->elements.items[i]});
        if (bind_arrays(attempt, position + 1, taken | 1U << i))
            return true;
        attempt->match.bindings.count--;
    }
    return false;
}

static bool bind_bound(Attempt *attempt, const Node *pattern, const Poly *bound)
{
    pattern = node_strip(pattern);
    if (pattern->kind == NODE_NUMBER)
        return poly_equal(poly_fold(attempt->arena, bound, CONSTANT_NAMED),
                          poly_constant(attempt->arena, strtol(pattern->name->text, NULL, 0)));
    const NestBinding *earlier = nest_binding(&attempt->match, pattern->name);
    if (earlier)
        return poly_equal(earlier->bound, bound);
    if (!name_is(pattern->name, "$_"))
        VEC_PUSH(attempt->arena, attempt->match.bindings,
                 (NestBinding){pattern->name, .bound = bound});
    return true;
}

/* `taken` has a bit for each depth already bound. */
static bool bind_loops(Attempt *attempt, int position, unsigned taken)
{
    if (position == attempt->pattern->loop_count)
        return bind_arrays(attempt, 0, 0);
    const LoopPattern *loop = &attempt->pattern->loops[position];
    const size_t mark = attempt->match.bindings.count;
    for (const Range *range = attempt->match.statement->range; range; range = range->parent) {
        if (taken >> range->depth & 1)
            continue;
        VEC_PUSH(attempt->arena, attempt->match.bindings,
                 (NestBinding){loop->index, .range = range});
        if (bind_bound(attempt, loop->start, range->low) &&
            bind_bound(attempt, loop->end, poly_offset(attempt->arena, range->high, 1)) &&
            bind_loops(attempt, position + 1, taken | 1U << range->depth))
            return true;
        attempt->match.bindings.count = mark;
    }
    return false;
}

static bool match_statement(Arena *arena, const NestPattern *pattern, NestMatch *match)
{
    const NormalStatement *statement = match->statement;
    Attempt attempt = {arena, pattern, *match, .scale = {.name = pattern->scale}};
    if (statement->range->depth + 1 != pattern->loop_count || statement->op != pattern->op ||
        !add_element(&attempt, statement->target) || !sort_factors(&attempt, statement->value) ||
        attempt.elements.count != (size_t)pattern->array_count ||
        (!pattern->scale && (attempt.scale.factors.count || attempt.scale.is_negated)))
        return false;
    /* A product also matches as its own transpose. Prefer the reading that stores along rows. */
    attempt.wants_unit_stride = true;
    if (!bind_loops(&attempt, 0, 0)) {
        attempt.wants_unit_stride = false;
        if (!bind_loops(&attempt, 0, 0))
            return false;
    }
    if (pattern->scale)
        VEC_PUSH(arena, attempt.match.bindings, attempt.scale);
    *match = attempt.match;
    return true;
}

static void match_loop(Analysis *analysis, const Catalogue *catalogue, const Loop *loop,
                       NestMatches *found)
{
    const NormalNest *nest = NULL;
    FOR_EACH(const CompiledRule, rule, *catalogue) {
        NestPattern pattern;
        if (!rule->nests.count || read_nest_pattern(rule->nests.items[0], &pattern) ||
            pattern.loop_count != nest_height(loop))
            continue;
        nest = nest ? nest : normalize_nest(analysis, loop);
        if (!nest)
            return;
        FOR_EACH(const NormalStatement, statement, nest->statements) {
            NestMatch match = {.rule = rule, .nest = nest, .statement = statement};
            if (match_statement(analysis->arena, &pattern, &match)) {
                VEC_PUSH(analysis->arena, found->matches, match);
                return;
            }
        }
    }
}

NestMatches *match_nests(Analysis *analysis, const Catalogue *catalogue)
{
    NestMatches *found = ARENA_NEW(analysis->arena, NestMatches);
    found->analysis = analysis;
    FOR_EACH(Loop *const, loop, analysis->loops)
        match_loop(analysis, catalogue, *loop, found);
    return found;
}

static void dump_binding(Text *out, const Analysis *analysis, const NestBinding *binding)
{
    text_format(out, "    %s =", binding->name->text);
    if (binding->range)
        text_format(out, " %s", binding->range->index[FIRST]->text);
    else if (binding->element)
        text_format(out, " %s", place_text(analysis->arena, binding->element, poly_text));
    else if (binding->bound)
        text_format(out, " %s", poly_text(analysis->arena, binding->bound));
    else
        text_add(out, binding->is_negated ? " -1" : " 1");
    FOR_EACH(const Node *const, factor, binding->factors)
        text_format(out, " * %s", print_excerpt(analysis->unit, *factor));
    text_add_char(out, '\n');
}

void dump_nest_matches(Text *out, const NestMatches *matches)
{
    const Analysis *analysis = matches->analysis;
    FOR_EACH(const NestMatch, match, matches->matches) {
        dump_loop_label(out, analysis, match->nest->loop);
        text_format(out, "rule %s\n", match->rule->rule->id);
        FOR_EACH(const NormalStatement, statement, match->nest->statements) {
            text_format(out, "    %s %d loops round %s %s ",
                        statement == match->statement ? "matched:" : "kept:   ",
                        statement->range->depth + 1,
                        print_excerpt(analysis->unit, statement->target),
                        token_spelling(statement->op));
            text_format(out, "%s\n", print_excerpt(analysis->unit, statement->value));
        }
        FOR_EACH(const NestBinding, binding, match->bindings)
            dump_binding(out, analysis, binding);
    }
}

const char *nest_rule_problem(Arena *arena, const CompiledRule *rule)
{
    NestPattern pattern;
    const char *problem = read_nest_pattern(rule->nests.items[0], &pattern);
    if (problem)
        return problem;
    if (rule->call->kind != NODE_CALL || rule->call->call.callee->kind != NODE_IDENTIFIER)
        return "a kernel's 'call' must be a call of a function by name";
    int position = 1;
    FOR_EACH_ITEM(argument, rule->call->call.arguments) {
        if (read_argument_pattern(&pattern, argument).kind == ARGUMENT_INVALID)
            return format_string(arena,
                                 "argument %d of the call must be the pattern's scale, "
                                 "count($INDEX), start($ARRAY) or "
                                 "stride($ARRAY, $INDEX)",
                                 position);
        position++;
    }
    return NULL;
}
