#include "matcher/search/formula.h"

#include "matcher/search/conditions.h"
#include "matcher/search/text_match.h"

/* The order in which the operands of `patterns` are taken. */
typedef enum { ROLE_POSITIVE, ROLE_CONTEXT, ROLE_NEGATIVE, ROLE_CONDITION, ROLE_FOCUS } Role;

static Role role_of(const CompiledFormula *formula)
{
    switch (formula->formula->kind) {
    case FORMULA_PATTERN:
    case FORMULA_REGEX:
        return ROLE_POSITIVE;
    case FORMULA_INSIDE:
        return ROLE_CONTEXT;
    case FORMULA_NOT:
        return ROLE_NEGATIVE;
    case FORMULA_FOCUS:
        return ROLE_FOCUS;
    case FORMULA_ALL:
    case FORMULA_EITHER:
        FOR_EACH_OPERAND(operand, formula)
        {
            const Role role = role_of(operand);
            if (role == ROLE_POSITIVE || role == ROLE_FOCUS)
                return ROLE_POSITIVE;
        }
        return ROLE_CONTEXT;
    default:
        return ROLE_CONDITION;
    }
}

/* Filters. They change no result, but keep the sets of matches small. */

static const Filter *filter_new(Searcher *searcher, Filter filter)
{
    return arena_copy(searcher->arena, &filter, sizeof filter);
}

static bool is_among(Searcher *searcher, const void *names, const Binding *name)
{
    (void)searcher;
    return map_get(names, name->spelling) != NULL;
}

/* NULL unless every match binds the variable to a name. */
static const Map *names_bound_to(Searcher *searcher, const Matches *matches, const Name *variable)
{
    Map *names = ARENA_NEW(searcher->arena, Map);
    spend(searcher, matches->count);
    FOR_EACH(const Match, match, *matches) {
        const Binding *binding = binding_for(&match->bindings, variable);
        if (!binding || !binding->spelling)
            return NULL;
        map_set(searcher->arena, names, binding->spelling, binding);
    }
    return names;
}

/* A further operand matters only where it agrees with one of the matches so far. */
static const Filter *agreeing_with(Searcher *searcher, const Matches *matches,
                                   const Filter *filters)
{
    FOR_EACH(const Binding, binding, matches->items[0].bindings) {
        const Map *names = names_bound_to(searcher, matches, binding->variable);
        if (names)
            filters = filter_new(searcher, (Filter){binding->variable, is_among, names, filters});
    }
    return filters;
}

/* patterns */

/* With no positive at all, as may be under metavariable-pattern, the whole scope is the match. */
static Matches intersect_positives(Searcher *searcher, const CompiledFormula *all,
                                   SearchScope scope)
{
    FOR_EACH_OPERAND(operand, all)
    if (role_of(operand) == ROLE_CONDITION && condition_judges_spelling(operand))
        scope.filters = filter_new(
            searcher, (Filter){operand->metavariable, condition_admits, operand, scope.filters});
    Matches matches = {0};
    for (Role role = ROLE_POSITIVE; role <= ROLE_CONTEXT; role++)
        FOR_EACH_OPERAND(operand, all)
        {
            if (role_of(operand) != role)
                continue;
            SearchScope narrowed = scope;
            if (matches.count)
                narrowed.filters = agreeing_with(searcher, &matches, scope.filters);
            const Matches more = formula_evaluate(searcher, operand, &narrowed);
            matches = matches.count ? matches_intersect(searcher, &matches, &more) : more;
            if (!matches.count)
                return matches;
        }
    if (!matches.count)
        matches_add(searcher, &matches, &(Match){scope.span, MATCH_PLAIN, scope.bindings}, NULL);
    return matches;
}

/* The filters from outside would hide negatives, which bind nothing that they could judge later. */
static void subtract(Searcher *searcher, Matches *matches, const CompiledFormula *negated,
                     SearchScope scope)
{
    scope.filters = agreeing_with(searcher, matches, NULL);
    const Matches negatives = formula_evaluate(searcher, negated, &scope);
    matches_subtract(searcher, matches, &negatives);
}

static bool lies_in(Span inner, Span outer)
{
    return outer.begin <= inner.begin && inner.end <= outer.end;
}

static void add_focused(Searcher *searcher, Matches *focused, const Match *match,
                        const CompiledFormula *focus)
{
    FOR_EACH_OPERAND(operand, focus)
    add_focused(searcher, focused, match, operand);
    const Binding *binding = binding_for(&match->bindings, focus->metavariable);
    if (!binding || !span_length(binding->span))
        return;
    if (lies_in(binding->span, match->span))
        matches_add(searcher, focused, &(Match){binding->span, MATCH_PLAIN, match->bindings}, NULL);
    else if (lies_in(match->span, binding->span))
        matches_add(searcher, focused, match, NULL);
}

static Matches refine(Searcher *searcher, const Matches *matches, const CompiledFormula *operand)
{
    Matches refined = {0};
    FOR_EACH(const Match, match, *matches) {
        if (!spend(searcher, 1))
            break;
        if (operand->formula->kind == FORMULA_FOCUS)
            add_focused(searcher, &refined, match, operand);
        else
            condition_apply(searcher, operand, match, &refined);
    }
    matches_tidy(searcher, &refined);
    return refined;
}

static Matches evaluate_all(Searcher *searcher, const CompiledFormula *all,
                            const SearchScope *scope)
{
    Matches matches = intersect_positives(searcher, all, *scope);
    for (Role role = ROLE_NEGATIVE; role <= ROLE_FOCUS; role++)
        FOR_EACH_OPERAND(operand, all)
        {
            if (!matches.count || role_of(operand) != role)
                continue;
            if (role == ROLE_NEGATIVE)
                subtract(searcher, &matches, operand->operands, *scope);
            else
                matches = refine(searcher, &matches, operand);
        }
    /* A negative that was cut short would let false matches through. */
    return searcher->steps_left > 0 ? matches : (Matches){0};
}

Matches formula_evaluate(Searcher *searcher, const CompiledFormula *formula,
                         const SearchScope *scope)
{
    Matches matches = {0};
    if (!spend(searcher, 1))
        return matches;
    switch (formula->formula->kind) {
    case FORMULA_PATTERN:
        pattern_find(searcher, formula->pattern, scope, &matches);
        break;
    case FORMULA_REGEX:
        regex_find_matches(searcher, formula->regex, scope, &matches);
        break;
    case FORMULA_ALL:
        return evaluate_all(searcher, formula, scope);
    case FORMULA_EITHER:
        FOR_EACH_OPERAND(operand, formula)
        {
            const Matches more = formula_evaluate(searcher, operand, scope);
            FOR_EACH(const Match, match, more)
                VEC_PUSH(searcher->arena, matches, *match);
        }
        break;
    case FORMULA_INSIDE:
        matches = formula_evaluate(searcher, formula->operands, scope);
        FOR_EACH(Match, match, matches)
            match->kind = MATCH_INSIDE;
        return matches;
    default: /* the others mean something only under `patterns` */
        break;
    }
    matches_tidy(searcher, &matches);
    return matches;
}
