#include "parser/guess.h"

#include "parser/loose/notes.h"
#include "parser/reserved.h"

static bool is_qualifier_at(const Parser *p, TokenIndex index)
{
    const Keyword keyword = keyword_at(p, index);
    return keyword >= KEYWORD_CONST && keyword <= KEYWORD_ATOMIC;
}

static TokenIndex skip_stars_and_qualifiers(const Parser *p, TokenIndex index)
{
    while (kind_at(p, index) == TOKEN_STAR || is_qualifier_at(p, index))
        index++;
    return index;
}

static bool is_undeclared_at(const Parser *p, TokenIndex index)
{
    return is_identifier_at(p, index) && !is_declared(p, token_at(p, index)->text);
}

static bool is_known_type(const Parser *p, TokenIndex index)
{
    const Name *name = token_at(p, index)->text;
    if (p->notes && (ends_with(name->text, "_t") || name_is(name, "FILE")))
        return true;
    return name_table_get(&p->guessed_types, name) && !(p->is_pattern && name_is(name, "$_"));
}

bool begins_pointer_declarator(const Parser *p, TokenIndex star)
{
    const TokenIndex name = skip_stars_and_qualifiers(p, star);
    const TokenKind after = kind_at(p, name + 1);
    if (kind_at(p, name) == TOKEN_LEFT_PAREN)
        return after == TOKEN_STAR;
    return is_identifier_at(p, name) &&
           (after == TOKEN_ASSIGN || after == TOKEN_SEMICOLON || after == TOKEN_COMMA ||
            after == TOKEN_LEFT_BRACKET || after == TOKEN_LEFT_PAREN || after == TOKEN_NAME ||
            (after == TOKEN_END && p->is_pattern));
}

bool begins_pointer_type(const Parser *p, TokenIndex name)
{
    if (!is_identifier_at(p, name) || kind_at(p, name + 1) != TOKEN_STAR)
        return false;
    const TokenIndex after = skip_stars_and_qualifiers(p, name + 1);
    return is_known_type(p, name) || kind_at(p, after + 1) == TOKEN_ASSIGN ||
           follows_space_at(p, name + 1) != follows_space_at(p, after) ||
           (after > name + 2 && !follows_space_at(p, name + 2));
}

/* `T (*p)[3]` rather than `f(*p)` */
static bool begins_grouped_declarator(const Parser *p, TokenIndex opening)
{
    const TokenIndex name = skip_stars_and_qualifiers(p, opening + 1);
    return is_undeclared_at(p, name) && kind_at(p, name + 1) == TOKEN_RIGHT_PAREN &&
           is_opening_bracket(kind_at(p, name + 2));
}

/* `f(a, b)`, as in an old-style definition, rather than `f(T, int)` */
static bool begins_old_names(const Parser *p, TokenIndex name)
{
    if (kind_at(p, name - 1) != TOKEN_LEFT_PAREN)
        return false;
    while (is_identifier_at(p, name) && !is_specifier_at(p, name) &&
           kind_at(p, name + 1) == TOKEN_COMMA)
        name += 2;
    return is_identifier_at(p, name) && !is_specifier_at(p, name) &&
           kind_at(p, name + 1) == TOKEN_RIGHT_PAREN && kind_at(p, name + 2) != TOKEN_SEMICOLON;
}

/* Could this parenthesis open a cast, or is it part of a call or a statement? */
static bool may_open_cast(const Parser *p, TokenIndex opening)
{
    const Keyword keyword = keyword_at(p, opening - 1);
    return kind_at(p, opening) == TOKEN_LEFT_PAREN && !is_identifier_at(p, opening - 1) &&
           keyword != KEYWORD_IF && keyword != KEYWORD_WHILE && keyword != KEYWORD_SWITCH &&
           keyword != KEYWORD_SIZEOF && keyword != KEYWORD_TYPEOF;
}

/* `(T) x`. We read `(T) &x` as a cast too, since it is safer to believe that x escapes. */
static bool begins_cast_operand(const Parser *p, TokenIndex index)
{
    switch (kind_at(p, index)) {
    case TOKEN_AMPERSAND:
        return !p->notes || !follows_space_at(p, index + 1);
    case TOKEN_LEFT_PAREN:
    case TOKEN_ELLIPSIS:
        return p->notes != NULL;
    case TOKEN_LESS: /* ($T)<... e ...> */
        return kind_at(p, index + 1) == TOKEN_ELLIPSIS && !follows_space_at(p, index + 1);
    case TOKEN_STAR:
    case TOKEN_MINUS: /* ($T)*$P */
        return p->is_pattern && !follows_space_at(p, index + 1) && !follows_space_at(p, index);
    case TOKEN_NAME:
        return is_identifier_at(p, index) || keyword_at(p, index) >= KEYWORD_SIZEOF;
    case TOKEN_INCREMENT:
    case TOKEN_DECREMENT:
        return is_identifier_at(p, index + 1);
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
    case TOKEN_STRING:
    case TOKEN_TILDE:
    case TOKEN_NOT:
    case TOKEN_LEFT_BRACE:
        return true;
    default:
        return false;
    }
}

static bool is_type_in_parentheses(const Parser *p, TokenIndex name)
{
    if (kind_at(p, name - 1) != TOKEN_LEFT_PAREN)
        return false;
    const TokenIndex end = skip_stars_and_qualifiers(p, name + 1);
    if (kind_at(p, end) == TOKEN_LEFT_PAREN) /* (T (*)[3]) */
        return kind_at(p, end + 1) == TOKEN_STAR && kind_at(p, end + 2) == TOKEN_RIGHT_PAREN;
    if (kind_at(p, end) == TOKEN_LEFT_BRACKET) /* (T []) */
        return end > name + 1 || kind_at(p, end + 1) == TOKEN_RIGHT_BRACKET;
    if (kind_at(p, end) != TOKEN_RIGHT_PAREN)
        return false;
    if (end > name + 1)
        return true;
    const bool was_guessed = is_known_type(p, name);
    if (keyword_at(p, name - 2) == KEYWORD_SIZEOF)
        return was_guessed && !is_metavariable_at(p, name);
    return may_open_cast(p, name - 1) && (begins_cast_operand(p, end + 1) ||
                                          (was_guessed && kind_at(p, end + 1) != TOKEN_SEMICOLON));
}

/* A macro or metavariable on a line of its own, rather than the result type of a definition. */
static bool is_whole_statement(const Parser *p, TokenIndex name)
{
    return p->notes && (p->is_in_block || p->is_pattern) && p->place == PLACE_STATEMENT &&
           starts_line_at(p, name + 1) && !is_known_type(p, name) &&
           kind_at(p, after_invocation(p, name + 1)) != TOKEN_LEFT_BRACE;
}

bool looks_like_type(const Parser *p, TokenIndex name)
{
    const Place place = p->place_at == name ? p->place : PLACE_OTHER;
    if (place == PLACE_OTHER)
        return is_type_in_parentheses(p, name);
    if (place == PLACE_TYPE_NAME)
        return true;
    switch (kind_at(p, name + 1)) {
    case TOKEN_NAME:
        return (is_identifier_at(p, name + 1) || is_specifier_at(p, name + 1)) &&
               !is_whole_statement(p, name);
    case TOKEN_STAR:
        return place != PLACE_STATEMENT || begins_pointer_declarator(p, name + 1);
    case TOKEN_LEFT_PAREN:
        return kind_at(p, name + 2) == TOKEN_STAR &&
               (place != PLACE_STATEMENT || begins_grouped_declarator(p, name + 1));
    case TOKEN_RIGHT_PAREN:
        return place != PLACE_STATEMENT && !begins_old_names(p, name);
    case TOKEN_COMMA:
    case TOKEN_LEFT_BRACKET:
        return place == PLACE_PARAMETER && !begins_old_names(p, name);
    default:
        return false;
    }
}

/* The `CALL ALIGNED(8) const int` after `API` */
static bool leads_to_type_keyword(const Parser *p, TokenIndex at)
{
    enum { MOST_WORDS = 8 };
    for (int i = 0; i < MOST_WORDS; i++) {
        if (is_macro_like_at(p, at) && !is_specifier_at(p, at))
            at = after_invocation(p, at);
        else if (is_specifier_at(p, at) && keyword_at(p, at) >= KEYWORD_CONST)
            at++;
        else
            return is_specifier_at(p, at) && !is_identifier_at(p, at);
    }
    return false;
}

/* In loose reading, wherever a type may begin, and whatever was guessed of the name before. */
static bool is_word_before_type(const Parser *p, TokenIndex name)
{
    const bool may_begin_type = p->place_at == name || kind_at(p, name - 1) == TOKEN_LEFT_PAREN;
    if (!may_begin_type || kind_at(p, name + 1) != TOKEN_NAME || is_whole_statement(p, name) ||
        is_metavariable_at(p, name))
        return false;
    if (leads_to_type_keyword(p, name + 1))
        return true;
    TokenIndex type = name + 1;
    while (is_specifier_at(p, type) && keyword_at(p, type) >= KEYWORD_CONST)
        type++;
    if (!is_identifier_at(p, type))
        return false;
    const TokenIndex next = type + 1 + is_macro_like_at(p, type + 1); /* API T CALL f(void) */
    const bool precedes_declarator =
        kind_at(p, next) == TOKEN_STAR || (is_identifier_at(p, next) && !is_macro_like_at(p, next));
    if (is_specifier_at(p, type) || is_known_type(p, type))
        return precedes_declarator;
    return precedes_declarator && is_macro_like_at(p, name) && !is_known_type(p, name);
}

bool looks_like_specifier(const Parser *p, TokenIndex name)
{
    enum { MOST_WORDS_BEFORE = 8 };
    if (!is_undeclared_at(p, name))
        return false;
    if (p->notes)
        return is_word_before_type(p, name);
    if (name > p->cursor.begin + MOST_WORDS_BEFORE)
        return false;
    for (TokenIndex before = p->cursor.begin; before < name; before++)
        if (!is_undeclared_at(p, before) && keyword_at(p, before) < KEYWORD_CONST)
            return false;
    const TokenIndex next = name + 1;
    if (is_undeclared_at(p, next)) /* API T f(void) */
        return is_identifier_at(p, skip_stars_and_qualifiers(p, next + 1));
    return is_specifier_at(p, skip_stars_and_qualifiers(p, next));
}

/* Only in an old-style definition does a body follow a semicolon. */
bool begins_old_parameters(const Parser *p, TokenIndex begin)
{
    enum { LONGEST = 200 };
    if (kind_at(p, begin) != TOKEN_NAME)
        return false;
    for (TokenIndex at = begin; at < begin + LONGEST && at < p->cursor.end; at++)
        if (kind_at(p, at) == TOKEN_LEFT_BRACE)
            return kind_at(p, at - 1) == TOKEN_SEMICOLON;
    return false;
}

bool begins_parameters(const Parser *p, TokenIndex at)
{
    if (!is_identifier_at(p, at))
        return kind_at(p, at) == TOKEN_RIGHT_PAREN || kind_at(p, at) == TOKEN_ELLIPSIS ||
               is_specifier_at(p, at);
    return kind_at(p, at + 1) == TOKEN_NAME || kind_at(p, at + 1) == TOKEN_STAR;
}
