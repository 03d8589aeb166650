/* words.c - Turns the tokens of a directive into those of grammar.y. */
#include "parser/openacc/grammar.tab.h"
#include "support/algorithms/spelling.h"

#include <string.h>

typedef struct {
    const char *spellings;
    int token;
    const char *modifiers;
    unsigned roles;
} ClauseSyntax;

static const ClauseSyntax clauses[] = {
#define CLAUSE(name, spellings, syntax, modifiers, roles) {spellings, A_##syntax, modifiers, roles},
#include "parser/openacc/clauses.def"
#undef CLAUSE
};

static const char *word_at(const AccReader *r, TokenIndex index)
{
    return acc_token(r, index)->text->text;
}

static void open_clause(AccReader *r, AccClauseKind kind)
{
    const AccClause clause = {kind, word_at(r, r->next - 1),
                              .span = acc_token(r, r->next - 1)->span};
    VEC_PUSH(r->arena, r->directive->clauses, clause);
}

static int refuse_word(const AccReader *r, const char *what, const Suggestion *suggestion)
{
    diag_error(&r->unit.context->diags, acc_token(r, r->next)->span, "unknown OpenACC %s '%s'%s",
               what, suggestion->typed,
               suggestion->best ? format_string(r->arena, "; did you mean '%s'?", suggestion->best)
                                : "");
    return A_OPENACC_error;
}

static int directive_token(AccReader *r, AccDirectiveKind kind)
{
    r->directive->kind = kind;
    r->is_named = true;
    if (kind == DIRECTIVE_ACC_WAIT) {
        open_clause(r, ACC_WAIT);
        return A_WAIT;
    }
    if (kind == DIRECTIVE_ACC_CACHE) {
        open_clause(r, ACC_CACHED);
        return A_CACHE;
    }
    return kind == DIRECTIVE_ACC_ROUTINE ? A_ROUTINE : A_DIRECTIVE;
}

static int read_directive_name(AccReader *r)
{
    if (acc_token(r, r->next)->kind == TOKEN_END) {
        diag_error(&r->unit.context->diags, r->directive->span, "expected a directive after 'acc'");
        return A_OPENACC_error;
    }
    const char *one = word_at(r, r->next),
               *two = format_string(r->arena, "%s %s", one, word_at(r, r->next + 1));
    Suggestion suggestion = {.typed = is_one_of(one, "enter exit") ? two : one};
    for (AccDirectiveKind kind = 0; kind < ACC_DIRECTIVE_COUNT; kind++) {
        const char *name = acc_directive_name(kind);
        const bool has_two_words = strchr(name, ' ') != NULL;
        if (strcmp(name, has_two_words ? two : one) == 0) {
            r->next += 1 + has_two_words;
            return directive_token(r, kind);
        }
        suggestion_offer(&suggestion, name);
    }
    return refuse_word(r, "directive", &suggestion);
}

static int read_clause_name(AccReader *r)
{
    const char *word = word_at(r, r->next);
    Suggestion suggestion = {.typed = word};
    bool is_known = false;
    for (AccClauseKind kind = 0; kind < ACC_CLAUSE_COUNT; kind++) {
        const char *spellings = clauses[kind].spellings;
        is_known |= is_one_of(word, spellings);
        if (!acc_is(r->directive, clauses[kind].roles))
            continue;
        if (is_one_of(word, spellings)) {
            r->next++;
            open_clause(r, kind);
            return clauses[kind].token;
        }
        suggestion_offer(&suggestion, arena_string(r->arena, spellings, strcspn(spellings, " ")));
    }
    if (!is_known)
        return refuse_word(r, "clause", &suggestion);
    diag_error(&r->unit.context->diags, acc_token(r, r->next)->span,
               "OpenACC clause '%s' is not allowed on '%s'", word,
               acc_directive_name(r->directive->kind));
    return A_OPENACC_error;
}

/* A name and a colon that open an operand. In a reduction those would be its operator. */
static bool is_at_modifier(const AccReader *r)
{
    const TokenKind before = acc_token(r, r->next - 1)->kind;
    return r->depth == 1 && current_clause(r) && current_clause(r)->kind != ACC_REDUCTION &&
           (before == TOKEN_LEFT_PAREN || before == TOKEN_COMMA || before == TOKEN_COLON) &&
           acc_token(r, r->next + 1)->kind == TOKEN_COLON;
}

static int read_name(AccReader *r)
{
    if (r->depth == 0)
        return read_clause_name(r);
    if (!is_at_modifier(r)) {
        r->next++;
        return A_NAME;
    }
    if (!is_one_of(word_at(r, r->next), clauses[current_clause(r)->kind].modifiers)) {
        if (acc_token(r, r->next - 1)->kind == TOKEN_COLON) { /* wait(devnum: d : 1) */
            r->next++;
            return A_NAME;
        }
        acc_error(r, r->next, "the modifier '%s' is not supported", word_at(r, r->next));
        return A_OPENACC_error;
    }
    r->next += 2;
    return A_MODIFIER;
}

static int read_token(AccReader *r)
{
    const TokenKind kind = acc_token(r, r->next)->kind;
    if (!r->is_named)
        return read_directive_name(r);
    if (kind == TOKEN_END)
        return A_END;
    if (kind == TOKEN_NAME)
        return read_name(r);
    r->next++;
    r->depth += (kind == TOKEN_LEFT_PAREN || kind == TOKEN_LEFT_BRACKET) -
                (kind == TOKEN_RIGHT_PAREN || kind == TOKEN_RIGHT_BRACKET);
    const char *spelling = kind > TOKEN_STRAY ? token_spelling(kind) : "";
    if (is_one_of(spelling, "( ) [ ] , : ? ."))
        return *spelling;
    return kind == TOKEN_ARROW ? A_ARROW : A_OTHER;
}

int openacc_lex(OPENACC_STYPE *value, TokenRange *tokens, AccReader *r)
{
    (void)value;
    tokens->begin = r->next;
    const int token = read_token(r);
    tokens->end = r->next;
    return token;
}
