#include "analysis/assertions/syntax.h"

#include "analysis/assertions/assume.h"
#include "lexer/macros/macro.h"
#include "lexer/scanner.h"
#include "support/algorithms/spelling.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *word;
    const char *example; /* NULL if it takes no operands */
} forms[] = {
    [ASSERT_SERIAL] = {"serial", NULL},
    [ASSERT_INDEPENDENT] = {"independent", NULL},
    [ASSERT_PRIVATE] = {"private", "private(work)"},
    [ASSERT_NOALIAS] = {"noalias", "noalias(a, b)"},
    [ASSERT_PURE] = {"pure", NULL},
    [ASSERT_INJECTIVE] = {"injective", "injective(index)"},
    [ASSERT_ASSUME] = {"assume", "assume(m <= n)"},
    [ASSERT_REGION] = {"region", NULL},
};

static bool find_kind(const char *word, AssertionKind *kind)
{
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        if (strcmp(forms[i].word, word) == 0) {
            *kind = (AssertionKind)i;
            return true;
        }
    return false;
}

static const char *take_word(Arena *arena, const char **text)
{
    const char *begin = *text += strspn(*text, " \t");
    while (is_word_byte(**text))
        ++*text;
    return arena_string(arena, begin, (size_t)(*text - begin));
}

const char *assertions_in_pragma(Context *context, const Token *token)
{
    if (token->kind != TOKEN_PRAGMA)
        return NULL;
    const char *rest = token->text->text;
    Suggestion owner = {.typed = take_word(context->arena, &rest)};
    if (strcmp(owner.typed, "c2omp") == 0)
        return rest;
    suggestion_offer(&owner, "c2omp");
    AssertionKind kind;
    if ((owner.best || strcasecmp(owner.typed, "c2omp") == 0) &&
        find_kind(take_word(context->arena, &rest), &kind))
        diag_error(&context->diags, token->span, "unknown pragma '%s'; did you mean 'c2omp'?",
                   owner.typed);
    return NULL;
}

bool is_assertion_pragma(const Unit *unit, const Node *node)
{
    return node->kind == NODE_PRAGMA &&
           assertions_in_pragma(unit->context, &unit->input->tokens.items[node->tokens.begin]);
}

static void refuse_word(Clause *line, const char *word)
{
    Suggestion suggestion = {.typed = word};
    Text all = text_new(line->arena);
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        suggestion_offer(&suggestion, forms[i].word);
        text_separate(&all, ", ");
        text_add(&all, forms[i].word);
    }
    if (suggestion.best)
        clause_error(line, "unknown assertion '%s'; did you mean '%s'?", word, suggestion.best);
    else if (*word)
        clause_error(line, "unknown assertion '%s'; there are %s", word, all.bytes);
    else
        clause_error(line, "an assertion is missing; there are %s", all.bytes);
}

static bool is_index_array(const Type *type)
{
    const Type *element = type;
    while (element->kind == TYPE_POINTER || element->kind == TYPE_ARRAY)
        element = element->base;
    return element->kind == TYPE_UNKNOWN || (element != type && type_is_integer(element));
}

static void read_operands(Clause *clause)
{
    Assertion *assertion = clause->assertion;
    Map seen = {0};
    do {
        const Operand operand = clause_operand(clause);
        const Name *name = intern_string(&clause->unit->context->names, operand.text);
        if (operand.is_constant)
            clause_error(clause, "'%s' is not a variable", operand.text);
        if (assertion->kind == ASSERT_INJECTIVE && !is_index_array(operand.type))
            clause_error(clause, "'injective' takes arrays of integers, and '%s' is not one",
                         operand.text);
        if (map_get(&seen, name))
            clause_error(clause, "'%s' is listed twice", operand.text);
        map_set(clause->arena, &seen, name, name);
        VEC_PUSH(clause->arena, assertion->operands, operand.text);
    } while (clause_accept(clause, TOKEN_COMMA));
}

/* `arguments` run from the opening parenthesis to the closing one, if there is one. */
static void read_arguments(const Clause *line, Assertion *assertion, TokenSlice arguments)
{
    Clause clause = *line;
    clause.assertion = assertion;
    clause.rest = tokens_from(arguments, 1);
    clause_expand_aliases(&clause);
    if (assertion->kind == ASSERT_ASSUME)
        read_assumptions(&clause);
    else
        read_operands(&clause);
    clause_expect(&clause, TOKEN_RIGHT_PAREN);
}

static void read_assertion(Clause *line, Assertions *assertions)
{
    const TokenSlice tokens = line->rest;
    const char *word = tokens.count ? tokens.items->text->text : "";
    Assertion *assertion = ARENA_NEW(line->arena, Assertion);
    if (!find_kind(word, &assertion->kind)) {
        refuse_word(line, word);
        return;
    }
    const char *example = forms[assertion->kind].example;
    const bool has_arguments = token_kind_at(tokens, 1) == TOKEN_LEFT_PAREN;
    const size_t close = has_arguments ? find_closing_paren(tokens, 1) : 0;
    const size_t end = close < tokens.count ? close + 1 : close;
    line->rest = tokens_from(tokens, end);
    if (example && has_arguments)
        read_arguments(line, assertion, tokens_between(tokens, 1, end));
    else if (example)
        clause_error(line, "'%s' needs operands, as in %s", word, example);
    else if (has_arguments)
        clause_error(line, "'%s' takes no operands; it goes before what it concerns", word);

    Text text = text_new(line->arena);
    text_add(&text, word);
    tokens_spell(&text, tokens_between(tokens, 1, end));
    assertion->text = text.bytes;
    assertion->span = line->span;
    VEC_PUSH(line->arena, *assertions, assertion);
}

Assertions parse_assertions(const Unit *unit, const Scopes *scopes, const char *line, Span span)
{
    Context *context = unit->context;
    Text text = text_new(context->arena);
    text_add(&text, line);
    TokenVec tokens = {0};
    Scanner scanner = scanner_new(context, unit->input->dialect);
    scan_text(&scanner, &text, span, &tokens);

    Clause clause = {context->arena, unit, scopes, span, .rest = tokens_of(&tokens)};
    Assertions assertions = {0};
    do
        read_assertion(&clause, &assertions);
    while (!context->diags.failed && (clause_accept(&clause, TOKEN_COMMA) || clause.rest.count));
    return context->diags.failed ? (Assertions){0} : assertions;
}
