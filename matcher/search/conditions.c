#include "matcher/search/conditions.h"

#include "matcher/search/text_match.h"

/* metavariable-comparison */

typedef struct {
    Searcher *searcher;
    const Match *match;
    Arena arena;
} Comparing;

static BoundValue bound_value(const Name *variable, void *closure)
{
    Comparing *comparing = closure;
    Searcher *searcher = comparing->searcher;
    const Binding *binding = binding_for(&comparing->match->bindings, variable);
    if (!binding)
        return (BoundValue){0};
    spend(searcher, 1 + span_length(binding->span));
    BoundValue value = {.code = binding_text(&comparing->arena, searcher->outline->unit, binding)};
    const Constant *constant = binding_constant(searcher, binding);
    if (constant && constant->sort == CONSTANT_LARGE)
        return (BoundValue){VALUE_REAL, .real = (double)(uint64_t)constant->integer,
                            .code = value.code};
    if (constant && constant->sort != CONSTANT_SOME_STRING) {
        value.kind = constant->contents                ? VALUE_STRING
                     : constant->sort == CONSTANT_REAL ? VALUE_REAL
                                                       : VALUE_INTEGER;
        value.integer = constant->integer;
        value.real = constant->real;
        value.string = constant->contents ? constant->contents->text : NULL;
    } else if (binding->spelling && name_is(binding->spelling, "NULL")) {
        value.kind = VALUE_INTEGER;
    } else if (binding->spelling && !binding->code.first) {
        value.kind = VALUE_STRING;
        value.string = binding->spelling->text;
    }
    return value;
}

static bool comparison_fits(Searcher *searcher, const Comparison *comparison, const Match *match)
{
    Comparing comparing = {searcher, match, {0}};
    const bool holds = comparison_holds(&comparing.arena, comparison, bound_value, &comparing);
    arena_free(&comparing.arena);
    return holds;
}

/* metavariable-pattern and -type */

/* A name that is not used in an expression, such as a member's, is searched as if it were. */
static SearchScope scope_of(Searcher *searcher, const Binding *binding, const Bindings *bindings)
{
    SearchScope scope = {binding->code, binding->span, .bindings = *bindings};
    const Node *node = binding->code.first;
    if (!binding->spelling || !binding->word.end || (node && node->kind == NODE_IDENTIFIER))
        return scope;

    const Symbol *symbol = node ? named_symbol(node) : NULL;
    Node *name = node_new(searcher->arena, NODE_IDENTIFIER, NULL, NULL, NULL, NULL);
    name->name = binding->spelling;
    name->tokens = binding->word;
    name->type = symbol ? symbol->type : type_unknown();
    scope.code = (NodeRun){name, NULL};
    spend(searcher, sizeof *name / 8);
    return scope;
}

static void add_types(Searcher *searcher, const CompiledFormula *type, const SearchScope *scope,
                      Matches *ways)
{
    if (type->pattern)
        pattern_find_type(searcher, type->pattern, scope, ways);
    FOR_EACH_OPERAND(other, type)
    add_types(searcher, other, scope, ways);
}

/* The ways in which a condition on one binding holds; only their bindings mean anything. */
static Matches ways_to_hold(Searcher *searcher, const CompiledFormula *condition,
                            const Binding *binding, const Bindings *bindings)
{
    Matches ways = {0};
    if (condition->formula->kind == FORMULA_METAVARIABLE_REGEX) {
        Match way = {0};
        if (regex_fits_binding(searcher, condition->regex, binding, &way.bindings))
            VEC_PUSH(searcher->arena, ways, way);
        return ways;
    }
    const SearchScope scope = scope_of(searcher, binding, bindings);
    if (condition->formula->kind == FORMULA_METAVARIABLE_PATTERN)
        return formula_evaluate(searcher, condition->operands, &scope);
    if (scope.code.first != scope.code.end && scope.code.first->next == scope.code.end)
        add_types(searcher, condition, &scope, &ways);
    return ways;
}

/* Answers that are remembered by name */

static bool tests_spelling(const CompiledFormula *formula)
{
    const FormulaKind kind = formula->formula->kind;
    if (kind == FORMULA_PATTERN)
        return formula->pattern->kind == NODE_IDENTIFIER &&
               !is_metavariable(formula->pattern->name);
    FOR_EACH_OPERAND(operand, formula)
    if (!tests_spelling(operand))
        return false;
    return kind == FORMULA_ALL || kind == FORMULA_EITHER || kind == FORMULA_NOT;
}

bool condition_judges_spelling(const CompiledFormula *condition)
{
    const FormulaKind kind = condition->formula->kind;
    return kind == FORMULA_METAVARIABLE_REGEX ||
           (kind == FORMULA_METAVARIABLE_PATTERN && tests_spelling(condition->operands));
}

/* The text of a type, or of the statement `x;`, is more than its spelling. */
static bool is_plain_name(const Binding *binding)
{
    return binding->spelling && binding->code.first &&
           span_length(binding->span) == binding->spelling->length;
}

static bool holds_for_name(Searcher *searcher, const CompiledFormula *condition,
                           const Binding *name)
{
    static const bool answers[] = {false, true};
    Map *verdicts = map_get(&searcher->verdicts, condition);
    if (!verdicts) {
        verdicts = ARENA_NEW(searcher->arena, Map);
        map_set(searcher->arena, &searcher->verdicts, condition, verdicts);
    }
    const bool *verdict = map_get(verdicts, name->spelling);
    if (!verdict) {
        verdict = &answers[ways_to_hold(searcher, condition, name, &(Bindings){0}).count > 0];
        map_set(searcher->arena, verdicts, name->spelling, verdict);
    }
    return *verdict;
}

/* A name with a constant value may yet meet a literal, which is then what the condition sees. */
bool condition_admits(Searcher *searcher, const void *condition, const Binding *name)
{
    return !is_plain_name(name) || holds_for_name(searcher, condition, name) ||
           binding_constant(searcher, name);
}

void condition_apply(Searcher *searcher, const CompiledFormula *condition, const Match *match,
                     Matches *passed)
{
    if (condition->formula->kind == FORMULA_COMPARISON) {
        if (comparison_fits(searcher, condition->comparison, match))
            VEC_PUSH(searcher->arena, *passed, *match);
        return;
    }
    const Binding *binding = binding_for(&match->bindings, condition->metavariable);
    if (!binding)
        return;
    const bool binds_more = condition->regex && regex_group_count(condition->regex) > 1;
    if (!binds_more && is_plain_name(binding) && condition_judges_spelling(condition)) {
        if (holds_for_name(searcher, condition, binding))
            VEC_PUSH(searcher->arena, *passed, *match);
        return;
    }
    const Matches ways = ways_to_hold(searcher, condition, binding, &match->bindings);
    FOR_EACH(const Match, way, ways)
        matches_add(searcher, passed, match, &way->bindings);
}
