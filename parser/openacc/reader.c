#include "parser/openacc/reader.h"

#include "lexer/openacc.h"
#include "parser/openacc/grammar.tab.h"
#include "parser/openacc/rules.h"

const char *acc_topic(const AccReader *r)
{
    const AccClause *clause = current_clause(r);
    if (clause)
        return format_string(r->arena, "OpenACC clause '%s'", clause->name);
    return format_string(r->arena, "OpenACC directive '%s'",
                         acc_directive_name(r->directive->kind));
}

bool acc_error(const AccReader *r, TokenIndex at, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(r->arena, format, arguments);
    va_end(arguments);
    diag_error(&r->unit.context->diags, acc_token(r, at)->span, "%s: %s", acc_topic(r), message);
    return false;
}

bool acc_expected(const AccReader *r, TokenIndex at, const char *wanted)
{
    const Token *found = acc_token(r, at);
    return found->kind == TOKEN_END
               ? acc_error(r, at, "expected %s at the end of the line", wanted)
               : acc_error(r, at, "expected %s before '%s'", wanted, found->text->text);
}

/* What came from a macro is blamed on the last token that is in the line itself. */
static Preprocessed *tokens_of_line(const Unit *unit, const Token *pragma)
{
    Context *context = unit->context;
    Preprocessed *line = arena_copy(context->arena, unit->input, sizeof *line);
    line->tokens = (TokenVec){0};
    Span blame = pragma->span;
    const TokenSlice words = openacc_words(unit->input, pragma);
    FOR_EACH(const Token, word, words) {
        if (word->span.begin >= pragma->span.begin && word->span.end <= pragma->span.end)
            blame = word->span;
        VEC_PUSH(context->arena, line->tokens, *word);
        VEC_LAST(line->tokens).span = blame;
    }
    VEC_PUSH(context->arena, line->tokens,
             (Token){TOKEN_END, .span = {pragma->span.end, pragma->span.end},
                     .text = intern_string(&context->names, "")});
    return line;
}

void read_acc_directive(Resolver *resolver, const Node *pragma)
{
    Unit *unit = resolver->unit;
    const Token *token = &unit->input->tokens.items[pragma->tokens.begin];
    if (!is_openacc_pragma(token) || unit->context->diags.failed)
        return;
    AccReader reader = {resolver,
                        resolver->arena,
                        {.context = unit->context, .input = tokens_of_line(unit, token)},
                        .next = 1,
                        .directive = ARENA_NEW(resolver->arena, AccDirective)};
    reader.directive->span = token->span;
    if (openacc_parse(&reader) == 0 && check_clauses(unit->context, reader.directive))
        map_set(resolver->arena, &unit->directives, token, reader.directive);
}

void refuse_unread_directives(const Unit *unit)
{
    FOR_EACH(const Token, token, unit->input->tokens)
        if (is_openacc_pragma(token) && !map_get(&unit->directives, token))
            diag_error(&unit->context->diags, token->span,
                       "an OpenACC directive must stand before a statement or a declaration "
                       "that can be parsed");
}
