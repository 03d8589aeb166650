#include "matcher/rules/unbound.h"

#include "support/algorithms/spelling.h"
#include "support/map.h"

#include <string.h>

/* What a formula binds. A negation has a scope of its own, since nothing that it binds gets out. */
typedef struct Scope Scope;
struct Scope {
    Context *context;
    const Scope *outer;
    Map is_bound;
    NameVec names;
};

static void bind(Scope *scope, const char *spelling, size_t length)
{
    const Name *name = intern(&scope->context->names, spelling, length);
    if (!length || name_is(name, "$_") || map_get(&scope->is_bound, name))
        return;
    map_set(scope->context->arena, &scope->is_bound, name, name);
    VEC_PUSH(scope->context->arena, scope->names, name);
}

static void bind_groups(Scope *scope, const Regex *regex)
{
    for (size_t group = 1; group < regex_group_count(regex); group++) {
        const char *name = regex_group_name(regex, group);
        const char *spelling = name ? format_string(scope->context->arena, "$%s", name)
                                    : format_string(scope->context->arena, "$%zu", group);
        bind(scope, spelling, strlen(spelling));
    }
}

/* It goes by the text of a pattern, so that it cannot miss one, as in "$X". */
static void collect(Scope *scope, const CompiledFormula *compiled)
{
    const Formula *formula = compiled->formula;
    if (formula->kind == FORMULA_NOT)
        return;
    if (compiled->regex)
        bind_groups(scope, compiled->regex);
    if (compiled->pattern)
        for (const char *at = formula->text.text; (at = strchr(at, '$')); at++)
            bind(scope, at, metavariable_length(at));
    for (size_t i = 0; i < formula->operand_count; i++)
        collect(scope, &compiled->operands[i]);
}

static bool is_bound(const Scope *scope, const Name *name)
{
    return scope && (map_get(&scope->is_bound, name) || is_bound(scope->outer, name));
}

static bool check_use(const Scope *scope, const Name *name, Span span)
{
    if (is_bound(scope, name))
        return true;
    Context *context = scope->context;
    Suggestion suggestion = {.typed = name->text + 1};
    FOR_EACH(const Name *const, bound, scope->names)
        suggestion_offer(&suggestion, (*bound)->text + 1);
    diag_error(&context->diags, span, "no pattern binds %s%s", name->text,
               suggestion.best
                   ? format_string(context->arena, "; did you mean $%s?", suggestion.best)
                   : "");
    return false;
}

/* A dollar between quotes may be meant as it stands. */
static bool check_text(const Scope *scope, const RuleText *text)
{
    char quote = '\0';
    for (const char *at = text->text; *at; at++) {
        const size_t length = metavariable_length(at);
        if (quote && *at == '\\' && at[1])
            at++;
        else if (*at == quote || (!quote && (*at == '"' || *at == '\'')))
            quote = quote ? '\0' : *at;
        if (quote || !length || is_word_byte(at[length]))
            continue;
        const Name *name = intern(&scope->context->names, at, length);
        if (!is_bound(scope, name))
            return check_use(scope, name,
                             rule_text_span(scope->context, text, (size_t)(at - text->text)));
    }
    return true;
}

static bool check_formula(const Scope *scope, const CompiledFormula *compiled)
{
    const Formula *formula = compiled->formula;
    if (formula->kind == FORMULA_NOT) {
        Scope inner = {.context = scope->context, .outer = scope};
        collect(&inner, compiled->operands);
        return check_formula(&inner, compiled->operands);
    }
    bool is_good = (!compiled->metavariable ||
                    check_use(scope, compiled->metavariable, (Span){formula->at, formula->at})) &&
                   (!compiled->comparison || check_text(scope, &formula->text));
    for (size_t i = 0; is_good && i < formula->operand_count; i++)
        is_good = check_formula(scope, &compiled->operands[i]);
    return is_good;
}

bool check_metavariables(Context *context, const CompiledRule *entry)
{
    const Rule *rule = entry->rule;
    Scope scope = {.context = context};
    collect(&scope, entry->formula);
    const RuleText fix = {.text = rule->fix, .path = "<fix>", .origins = rule->fix_origins};
    return check_formula(&scope, entry->formula) && (!rule->fix || check_text(&scope, &fix));
}
