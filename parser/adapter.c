/* adapter.c - From the preprocessor's tokens to the grammar's: grammar_lex().
 * Where one token of look-ahead would not do, the adapter looks at the neighbours instead, and
 * gives one spelling different tokens. */
#include "parser/attributes.h"
#include "parser/guess.h"
#include "parser/loose/extras.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"

static TokenKind previous_kind(const Parser *p)
{
    return p->cursor.previous == NO_TOKEN ? TOKEN_NONE : kind_at(p, p->cursor.previous);
}

static bool is_type_at(Parser *p, TokenIndex index)
{
    const Name *name = token_at(p, index)->text;
    if (is_declared(p, name)) {
        if (is_predefined_type(p, name))
            p->last_soft_word = name;
        return is_typedef_name(p, name);
    }
    if (!looks_like_type(p, index))
        return false;
    p->last_likely_type = index;
    if (!guesses_names(p))
        return false;
    /* Loose reading asks for a type name only to try whether there is one. */
    if (p->place_at == index && !(p->notes && p->place == PLACE_TYPE_NAME))
        name_table_set(p->arena, &p->guessed_types, name, p);
    return true;
}

static bool is_unknown_specifier(const Parser *p, TokenIndex index)
{
    return guesses_names(p) && p->nested_runs == 0 && looks_like_specifier(p, index);
}

static bool begins_declaration(const Parser *p, TokenIndex index)
{
    enum { MOST_EXTENSIONS = 16 }; /* nested macros may each add one */
    for (int i = 0; i < MOST_EXTENSIONS && keyword_at(p, index) == KEYWORD_EXTENSION; i++)
        index++;
    return is_specifier_at(p, index) || is_attribute_at(p, index);
}

static int attributes_token(const Parser *p, const Node *attributes)
{
    const TokenIndex next = skip_pragmas(p, attributes->tokens.end);
    const TokenKind before = previous_kind(p), after = kind_at(p, next);
    const Keyword keyword = keyword_at(p, next);
    if (keyword >= FIRST_STATEMENT_KEYWORD && keyword <= LAST_STATEMENT_KEYWORD)
        return T_STATEMENT_ATTRIBUTES;
    if (begins_declaration(p, next))
        return T_ATTRIBUTES;

    const bool is_after_for = keyword_at(p, p->cursor.previous - 1) == KEYWORD_FOR;
    if (before == TOKEN_LEFT_PAREN && !is_after_for && after != TOKEN_RIGHT_PAREN)
        return T_GROUP_ATTRIBUTES;

    /* In `__attribute__((x)) n = 1;` gcc sees an implicit int, unless a label comes before. */
    const bool is_standard = kind_at(p, attributes->tokens.begin) == TOKEN_LEFT_BRACKET;
    const bool begins_statement =
        p->place == PLACE_STATEMENT && p->place_at == attributes->tokens.begin;
    const bool may_follow_statement = before == TOKEN_RIGHT_BRACE || before == TOKEN_SEMICOLON;
    if (before == TOKEN_COLON || (is_standard && begins_statement) ||
        (is_standard && may_follow_statement && p->place == PLACE_STATEMENT &&
         after != TOKEN_SEMICOLON))
        return T_STATEMENT_ATTRIBUTES;
    return T_ATTRIBUTES;
}

static int keyword_token(Parser *p, const Reserved *reserved, TokenRange *tokens)
{
    const TokenIndex next = tokens->end;
    if (reserved->is_soft)
        p->last_soft_word = token_at(p, tokens->begin)->text;
    switch (reserved->keyword) {
    case KEYWORD_ATOMIC:
        return kind_at(p, next) == TOKEN_LEFT_PAREN ? T_ATOMIC_OF : T_QUALIFIER;
    case KEYWORD_EXTENSION:
        if (p->place_at == tokens->begin && p->place == PLACE_DECLARATION)
            return T_STORAGE;
        return begins_declaration(p, next) ? T_STORAGE : T_EXTENSION;
    case KEYWORD_HAS_ATTRIBUTE:
        if (kind_at(p, next) != TOKEN_LEFT_PAREN || closing_bracket(p, next) == NO_TOKEN)
            return T_GRAMMAR_UNDEF;
        tokens->end = closing_bracket(p, next) + 1;
        return T_HAS_ATTRIBUTE;
    default:
        return reserved->token;
    }
}

/* `enum e : int` rather than the bit-field `enum e : 3` */
static bool is_enum_colon(const Parser *p, TokenIndex colon)
{
    return (keyword_at(p, colon - 1) == KEYWORD_ENUM || keyword_at(p, colon - 2) == KEYWORD_ENUM) &&
           is_specifier_at(p, colon + 1);
}

static int punctuator_token(TokenKind kind)
{
    static const int long_punctuators[] = {
        [TOKEN_ARROW] = T_ARROW,
        [TOKEN_INCREMENT] = T_INCREMENT,
        [TOKEN_DECREMENT] = T_DECREMENT,
        [TOKEN_SHIFT_LEFT] = T_SHIFT_LEFT,
        [TOKEN_SHIFT_RIGHT] = T_SHIFT_RIGHT,
        [TOKEN_LESS_EQUAL] = T_LESS_EQUAL,
        [TOKEN_GREATER_EQUAL] = T_GREATER_EQUAL,
        [TOKEN_EQUAL] = T_EQUAL,
        [TOKEN_NOT_EQUAL] = T_NOT_EQUAL,
        [TOKEN_AND] = T_AND,
        [TOKEN_OR] = T_OR,
        [TOKEN_ELLIPSIS] = T_ELLIPSIS,
    };
    if (kind < COUNT_OF(long_punctuators) && long_punctuators[kind])
        return long_punctuators[kind];
    return token_without_assign(kind) != TOKEN_NONE ? T_COMPOUND_ASSIGN : token_spelling(kind)[0];
}

/* `tokens` comes in as one token, and may be made longer. */
static int translate(Parser *p, GRAMMAR_STYPE *value, TokenRange *tokens)
{
    const TokenIndex at = tokens->begin;
    const int extra = p->notes ? extra_token(p, value, tokens) : 0;
    if (extra)
        return extra;
    if (is_attribute_at(p, at)) {
        Node *attributes = read_attributes(p, at);
        if (!attributes)
            return T_GRAMMAR_UNDEF;
        *tokens = attributes->tokens;
        value->T_ATTRIBUTES = attributes;
        return attributes_token(p, attributes);
    }
    const Reserved *reserved = reserved_at(p, at);
    if (reserved)
        return keyword_token(p, reserved, tokens);
    switch (kind_at(p, at)) {
    case TOKEN_NAME:
        if (is_unknown_specifier(p, at))
            return T_STORAGE;
        p->cursor.owed_class = T_NAME;
        return T_NAME;
    case TOKEN_NUMBER:
        return T_NUMBER;
    case TOKEN_CHARACTER:
        return T_CHARACTER;
    case TOKEN_STRING:
        return T_STRING;
    case TOKEN_COLON:
        return is_enum_colon(p, at) ? T_ENUM_COLON : ':';
    case TOKEN_STRAY:
    case TOKEN_HEADER_NAME:
        return T_GRAMMAR_UNDEF;
    default:
        return punctuator_token(kind_at(p, at));
    }
}

static bool lacks_specifiers(Parser *p, TokenIndex at)
{
    if (is_identifier_at(p, at))
        return !is_unknown_specifier(p, at) && !is_type_at(p, at);
    return kind_at(p, at) == TOKEN_STAR || kind_at(p, at) == TOKEN_LEFT_PAREN;
}

/* Before an assertion, __extension__ only silences a warning. */
static TokenIndex skip_ignored(const Parser *p, TokenIndex at)
{
    at = skip_pragmas(p, at);
    const bool is_idle =
        keyword_at(p, at) == KEYWORD_EXTENSION &&
        (keyword_at(p, at + 1) == KEYWORD_STATIC_ASSERT || keyword_at(p, at + 1) == KEYWORD_ASM);
    return at + is_idle;
}

static int name_class(Parser *p, TokenRange *tokens)
{
    Cursor *cursor = &p->cursor;
    const int owed = cursor->owed_class;
    cursor->owed_class = 0;
    *tokens = cursor->name;
    if (owed != T_NAME)
        return owed;
    return is_type_at(p, tokens->begin) ? T_TYPE : T_VARIABLE;
}

/* A token that stands for none of the input, or 0. */
static int supplied_token(Parser *p, TokenIndex at)
{
    Cursor *cursor = &p->cursor;
    if (cursor->supplied_before == at)
        return 0;
    cursor->supplied_before = at;
    if (p->notes)
        return missing_token(p, at);
    const bool is_first = cursor->may_omit_specifiers && cursor->previous == NO_TOKEN;
    return is_first && at < cursor->end && lacks_specifiers(p, at) ? T_NO_SPECIFIERS : 0;
}

static int remember(Cursor *cursor, int token)
{
    cursor->last_token = token;
    cursor->open_deep_expressions += (token == T_DEEP_OPEN) - (token == T_DEEP_CLOSE);
    cursor->is_in_case = token == T_CASE || (cursor->is_in_case && token != ':');
    return token;
}

int grammar_lex(GRAMMAR_STYPE *value, TokenRange *tokens, Parser *p)
{
    Cursor *cursor = &p->cursor;
    if (cursor->start) {
        const int start = cursor->start;
        cursor->start = 0;
        *tokens = (TokenRange){cursor->begin, cursor->begin};
        return start;
    }
    if (cursor->owed_class)
        return name_class(p, tokens);

    const TokenIndex at = skip_ignored(p, cursor->next);
    *tokens = (TokenRange){at, at};
    const int supplied = supplied_token(p, at);
    if (supplied)
        return remember(cursor, supplied);
    if (at >= cursor->end || p->is_too_deep)
        return T_END;
    tokens->end++;
    const int token = translate(p, value, tokens);
    if (token == T_NAME)
        cursor->name = *tokens;
    cursor->next = tokens->end;
    cursor->previous = tokens->end - 1;
    return remember(cursor, token);
}
