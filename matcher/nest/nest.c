#include "matcher/nest/nest.h"

#include "analysis/dump.h"
#include "analysis/normal/triangle.h"
#include "ast/print.h"
#include "matcher/nest/resemblance.h"
#include "matcher/nest/typing.h"
#include "matcher/nest/unify.h"

/* For one pattern and one statement. A stencil of 27 points takes about 10,000. */
enum { MAX_STEPS = 200000 };

/* Tried in this order. A product also matches as its own transpose, so the reading that stores
 * along rows comes first. */
typedef enum { FIT_ALONG_ROWS, FIT_ANY, FIT_NEARLY } Fit;

const NestBinding *nest_binding(const NestMatch *match, const Name *name)
{
    FOR_EACH(const NestBinding, binding, match->bindings)
        if (binding->name == name)
            return binding;
    return NULL;
}

const Range *nest_range(const NestMatch *match, int loop)
{
    return nest_binding(match, match->pattern->loops[loop].index)->range;
}

const Place *nest_shifted(Arena *arena, const NestMatch *match, const Place *element,
                          const Offsets *offsets, int sign)
{
    for (int loop = 0; loop < match->pattern->loop_count; loop++) {
        const Atom *index = nest_range(match, loop)->index[FIRST];
        if (offsets->of_loop[loop])
            element = place_substitute(
                arena, element, index,
                poly_offset(arena, poly_atom(arena, index), sign * offsets->of_loop[loop]));
    }
    return element;
}

static bool stores_along_rows(const Unifier *u)
{
    const ArrayPattern *target = u->match.pattern->arrays.items[0];
    const Place *place =
        map_get(&u->match.nest->place_of_node, node_strip(u->match.statement->target));
    int64_t stride = 0;
    if (!target->rank || !place || !place->index)
        return false;
    const Atom *last = nest_range(&u->match, target->loops[target->rank - 1])->index[FIRST];
    return poly_is_constant(poly_coefficient(u->analysis->arena, place->index, last), &stride) &&
           stride == 1;
}

static bool bind_bound(Unifier *u, const Name *index, const Node *pattern, const Poly *bound)
{
    Arena *arena = u->analysis->arena;
    int64_t number = 0;
    const Poly *wanted = NULL;
    if (pattern_integer(pattern, &number)) {
        wanted = poly_constant(arena, number);
        bound = poly_fold(arena, bound, CONSTANT_NAMED);
    } else if (nest_binding(&u->match, pattern->name)) {
        wanted = nest_binding(&u->match, pattern->name)->bound;
    } else if (!name_is(pattern->name, "$_")) {
        VEC_PUSH(arena, u->match.bindings,
                 (NestBinding){pattern->name, NEST_BOUND, .bound = bound});
    }
    if (!wanted || poly_equal(wanted, bound))
        return true;
    if (!u->allows_miss || u->match.miss)
        return false;
    u->match.miss = format_string(arena, "a bound of %s would be %s, where the pattern has %s",
                                  index->text, poly_text(arena, bound), poly_text(arena, wanted));
    return true;
}

static bool follows(const Unifier *u, const Range *range, const Poly *bound, const Name *leader)
{
    return bound_leader(u->analysis->arena, range, bound) ==
           (leader ? nest_binding(&u->match, leader)->range : NULL);
}

/* Is the loop triangular in just the way that the pattern's is, if at all? */
static bool fits_shape(Unifier *u, const LoopPattern *loop, const Range *range)
{
    if (follows(u, range, range->low, loop->start_leader) &&
        follows(u, range, range->high, loop->end_leader))
        return true;
    if (!u->allows_miss || u->match.miss || u->match.pattern->is_triangular)
        return false;
    u->match.miss = format_string(u->analysis->arena, "a bound of '%s' changes within the nest",
                                  range->index[FIRST]->text);
    return true;
}

/* `taken` has a bit for each depth already bound. */
static bool bind_loops(Unifier *u, Fit fit, int position, unsigned taken)
{
    Arena *arena = u->analysis->arena;
    if (position == u->match.pattern->loop_count)
        return (fit != FIT_ALONG_ROWS || stores_along_rows(u)) && unify_assignment(u);
    const LoopPattern *loop = &u->match.pattern->loops[position];
    const size_t mark = u->match.bindings.count;
    const char *const miss = u->match.miss;
    for (int depth = 0; depth < u->match.pattern->loop_count; depth++) {
        const Range *range = u->match.statement->range;
        while (range->depth > depth)
            range = range->parent;
        if (taken >> depth & 1)
            continue;
        VEC_PUSH(arena, u->match.bindings, (NestBinding){loop->index, NEST_INDEX, .range = range});
        if (fits_shape(u, loop, range) && bind_bound(u, loop->index, loop->start, range->low) &&
            bind_bound(u, loop->index, loop->end,
                       poly_offset(arena, range->high, !loop->includes_end)) &&
            bind_loops(u, fit, position + 1, taken | 1U << depth))
            return true;
        u->match.bindings.count = mark;
        u->match.miss = miss;
    }
    return false;
}

static FormKind leaf_kind(const Node *node, const void *closure)
{
    const NestMatch *match = closure;
    if (is_nest_invariant(match->nest, node))
        return FORM_VALUE;
    if (range_indexed_by(match, node))
        return FORM_INDEX;
    return normal_place(match->nest, node) ? FORM_ELEMENT : FORM_OPERATION;
}

static bool match_statement(const Analysis *analysis, NestMatch *match)
{
    const NormalStatement *statement = match->statement;
    if (statement->range->depth + 1 != match->pattern->loop_count)
        return false;
    /* A kernel that is not exact is of use only under --fp=fast, but is reported in any mode. */
    const bool may_regroup = analysis->options.may_reorder_floats ||
                             !match->rule->rule->kernel.is_exact ||
                             statement->target->type->kind != TYPE_FLOATING;
    const FormReader forms = {analysis->arena, leaf_kind, match, statement->target->type,
                              may_regroup};
    Unifier u = {analysis, *match,
                 may_regroup ? match->pattern->free_value : match->pattern->rigid_value,
                 form_of_assignment(&forms, statement->target, statement->op, statement->value),
                 .steps_left = MAX_STEPS};
    for (Fit fit = FIT_ALONG_ROWS; fit <= FIT_NEARLY; fit++) {
        u.allows_miss = fit == FIT_NEARLY;
        if (!bind_loops(&u, fit, 0, 0))
            continue;
        *match = u.match;
        if (!match->miss)
            match->miss = find_stray_type(analysis->unit, match, u.value.form);
        return true;
    }
    return false;
}

/* Gives the rule's first match in the nest, or else its first near miss. */
static void match_rule(const Analysis *analysis, const CompiledRule *rule, const NormalNest *nest,
                       NestMatches *found)
{
    NestMatch nearest = {0};
    FOR_EACH(const NestPattern *const, pattern, rule->nests) {
        FOR_EACH(const NormalStatement, statement, nest->statements) {
            NestMatch match = {rule, *pattern, nest->loop, nest, statement, .miss = NULL};
            if ((*pattern)->loop_count != nest_height(nest->loop) ||
                !match_statement(analysis, &match))
                continue;
            if (!match.miss) {
                VEC_PUSH(analysis->arena, found->matches, match);
                return;
            }
            nearest = nearest.rule ? nearest : match;
        }
    }
    if (nearest.rule)
        VEC_PUSH(analysis->arena, found->misses, nearest);
}

static bool match_builtin(const Analysis *analysis, const Catalogue *catalogue, NestMatch *match)
{
    const NestMatch blank = *match;
    FOR_EACH(const CompiledRule, rule, *catalogue)
        FOR_EACH(const NestPattern *const, pattern, rule->nests) {
            *match = blank;
            match->rule = rule;
            match->pattern = *pattern;
            if (rule->is_builtin && match_statement(analysis, match) && !match->miss)
                return true;
        }
    return false;
}

static void add_companions(const Analysis *analysis, const Catalogue *catalogue, NestMatch *first)
{
    FOR_EACH(const NormalStatement, statement, first->nest->statements) {
        NestMatch match = {.loop = first->loop,
                           .nest = first->nest,
                           .statement = statement,
                           .companion = first->companion};
        if (statement != first->statement &&
            statement->range->depth == first->statement->range->depth &&
            match_builtin(analysis, catalogue, &match))
            first->companion = arena_copy(analysis->arena, &match, sizeof match);
    }
}

static void add_resemblance(Analysis *analysis, const CompiledRule *rule, const Loop *loop,
                            NestMatches *found)
{
    FOR_EACH(const NestPattern *const, pattern, rule->nests) {
        if (!(*pattern)->is_triangular && resembles(analysis->arena, loop, *pattern)) {
            VEC_PUSH(analysis->arena, found->misses,
                     (NestMatch){rule, *pattern, loop, .miss = why_no_normal_form(analysis, loop)});
            return;
        }
    }
}

static bool may_fit(const Catalogue *catalogue, const Loop *loop)
{
    FOR_EACH(const CompiledRule, rule, *catalogue)
        FOR_EACH(const NestPattern *const, pattern, rule->nests)
            if ((*pattern)->loop_count == nest_height(loop))
                return true;
    return false;
}

NestMatches *match_nests(Analysis *analysis, const Catalogue *catalogue)
{
    NestMatches *found = ARENA_NEW(analysis->arena, NestMatches);
    found->analysis = analysis;
    FOR_EACH(const CompiledRule, rule, *catalogue)
        if (rule->computation)
            found->sought.has[rule->computation] = true;
    FOR_EACH(Loop *const, loop, analysis->loops) {
        const NormalNest *nest = may_fit(catalogue, *loop) ? normalize_nest(analysis, *loop) : NULL;
        for (int is_builtin = 0; is_builtin <= 1; is_builtin++) {
            FOR_EACH(const CompiledRule, rule, *catalogue) {
                if (rule->is_builtin != is_builtin)
                    continue;
                if (nest)
                    match_rule(analysis, rule, nest, found);
                else
                    add_resemblance(analysis, rule, *loop, found);
            }
        }
    }
    FOR_EACH(NestMatch, match, found->matches)
        if (match->rule->is_builtin)
            add_companions(analysis, catalogue, match);
    return found;
}

static const char *value_text(const Unit *unit, const BoundInvariant *value)
{
    Text text = text_new(unit->context->arena);
    text_add(&text, value->is_negated ? "-" : "");
    FOR_EACH(const SignedForm, part, value->parts) {
        if (part != value->parts.items)
            text_add(&text, !value->is_sum ? " * " : part->is_negated ? " - " : " + ");
        else if (part->is_negated)
            text_add(&text, "-");
        text_add(&text, print_excerpt(unit, part->form->node));
    }
    text_add(&text, value->parts.count ? "" : value->is_sum ? "0" : "1");
    return text.bytes;
}

const char *nest_binding_text(const Analysis *analysis, const NestBinding *binding)
{
    switch (binding->role) {
    case NEST_INDEX:
        return binding->range->index[FIRST]->text;
    case NEST_BOUND:
        return poly_text(analysis->arena, binding->bound);
    case NEST_VALUE:
        return value_text(analysis->unit, &binding->value);
    default:
        return binding->element ? place_text(analysis->arena, binding->element, poly_text)
                                : print_excerpt(analysis->unit, binding->node);
    }
}

Finding nest_finding(const Analysis *analysis, const NestMatch *match)
{
    Finding finding = {.rule = match->rule->rule,
                       .span = unit_span(analysis->unit, match->loop->node)};
    FOR_EACH(const NestBinding, binding, match->bindings) {
        const Name *text =
            intern_string(&analysis->unit->context->names, nest_binding_text(analysis, binding));
        VEC_PUSH(analysis->arena, finding.bindings,
                 (Binding){.variable = binding->name, .spelling = text});
    }
    return finding;
}

const char *nest_message(const Analysis *analysis, const NestMatch *match)
{
    const Finding finding = nest_finding(analysis, match);
    return finding_fill(analysis->unit, &finding, finding.rule->message);
}

static void dump_match(Text *out, const Analysis *analysis, const NestMatch *match)
{
    dump_loop_label(out, analysis, match->loop);
    text_format(out, "rule %s\n", match->rule->rule->id);
    FOR_EACH(const NormalStatement, statement, match->nest->statements) {
        text_format(
            out, "    %s %d loops round %s %s ",
            statement == match->statement ? "matched:" : "kept:   ", statement->range->depth + 1,
            print_excerpt(analysis->unit, statement->target), token_spelling(statement->op));
        text_format(out, "%s\n", print_excerpt(analysis->unit, statement->value));
    }
    FOR_EACH(const NestBinding, binding, match->bindings)
        text_format(out, "    %s = %s\n", binding->name->text,
                    nest_binding_text(analysis, binding));
}

void dump_nest_matches(Text *out, const NestMatches *matches)
{
    FOR_EACH(const NestMatch, match, matches->matches)
        dump_match(out, matches->analysis, match);
    FOR_EACH(const NestMatch, miss, matches->misses) {
        dump_loop_label(out, matches->analysis, miss->loop);
        text_format(out, "near rule %s, but %s\n", miss->rule->rule->id, miss->miss);
    }
}
