#include "parser/loose/repair.h"

#include "parser/loose/fragment.h"
#include "parser/loose/notes.h"
#include "parser/parse.tab.h"
#include "parser/reserved.h"

typedef struct {
    TokenIndex at;
    Reading before;
} Change;

typedef struct {
    Parser *p;
    int start;
    TokenRange tokens;
    int64_t steps_to_leave; /* for the rest of the file */

    Node *result;
    Failure failure;
    VEC(Change) changes;
    TokenIndex long_list; /* the last that was repaired row by row */
} Repairer;

Node *run_once(Parser *p, int start, TokenRange tokens)
{
    const ScopeMark scope = scopes_mark(&p->scopes);
    if (start == T_START_PARAMETERS)
        expect_at(p, tokens.begin + 1, PLACE_PARAMETER);
    else if (start == T_START_EXPRESSION || start == T_START_INITIALIZERS)
        expect_at(p, tokens.begin, PLACE_OTHER);
    else
        expect_at(p, tokens.begin, PLACE_STATEMENT);
    Node *result = run_grammar(p, start, tokens);
    if (!result)
        scopes_leave(p->arena, &p->scopes, scope);
    return result;
}

/* Trying. */

static bool may_try(const Repairer *r, TokenIndex at)
{
    return at >= r->tokens.begin && at <= r->tokens.end && !r->p->is_too_deep &&
           r->p->repair_steps > r->steps_to_leave;
}

/* Keeps the reading if the grammar gets further with it. */
static bool try_reading(Repairer *r, TokenIndex at, Reading reading)
{
    Parser *p = r->p;
    const Reading before = p->notes[at].reading;
    p->notes[at].reading = reading;
    p->repair_steps -= r->failure.at - r->tokens.begin + 1;
    r->result = run_once(p, r->start, r->tokens);
    if (!r->result && p->failure.at <= r->failure.at) {
        p->notes[at].reading = before;
        return false;
    }
    r->failure = p->failure;
    VEC_PUSH(p->arena, r->changes, (Change){at, before});
    return true;
}

static bool try_role(Repairer *r, TokenRange tokens, Role role, Node *operand)
{
    if (!may_try(r, tokens.begin) || tokens.begin >= tokens.end || tokens.end > r->tokens.end)
        return false;
    const Reading *now = &r->p->notes[tokens.begin].reading;
    return try_reading(r, tokens.begin, (Reading){role, now->missing, tokens.end, operand});
}

static bool try_token(Repairer *r, TokenIndex at, Role role)
{
    return try_role(r, (TokenRange){at, at + 1}, role, NULL);
}

/* The name with its arguments, then alone. */
static bool try_macro(Repairer *r, TokenIndex name, Role role)
{
    if (!is_identifier_at(r->p, name))
        return false;
    const TokenIndex after = after_invocation(r->p, name);
    return (after > name + 1 && try_role(r, (TokenRange){name, after}, role, NULL)) ||
           try_token(r, name, role);
}

static bool try_missing(Repairer *r, int token)
{
    if (!may_try(r, r->failure.at))
        return false;
    Reading reading = r->p->notes[r->failure.at].reading;
    reading.missing = (uint16_t)token;
    return try_reading(r, r->failure.at, reading);
}

/* Repairs. */

static bool fails_at_end(const Repairer *r)
{
    return r->failure.at >= r->tokens.end || kind_at(r->p, r->failure.at) == TOKEN_RIGHT_BRACE;
}

static unsigned column_at(const Parser *p, TokenIndex index)
{
    return source_locate(&p->context->sources, token_at(p, index)->span.begin).column;
}

/* `x = (int) ...` or `... + 1` */
static bool make_ellipsis_a_value(Repairer *r)
{
    const TokenIndex at = r->failure.at;
    return (kind_at(r->p, at) == TOKEN_ELLIPSIS && try_token(r, at, ROLE_VALUE)) ||
           (kind_at(r->p, at - 1) == TOKEN_ELLIPSIS && try_token(r, at - 1, ROLE_VALUE));
}

/* `for_each(p, list) {`, or the same before a statement that is indented as a body */
static bool make_macro_a_loop(Repairer *r)
{
    const Parser *p = r->p;
    const TokenIndex body = r->failure.at, name = invocation_before(p, body);
    if (name == NO_TOKEN || fails_at_end(r))
        return false;
    const bool is_indented = !starts_line_at(p, body) || column_at(p, body) > column_at(p, name);
    const bool may_lack_braces = p->is_in_block && !p->is_pattern && name + 1 < body;
    return (kind_at(p, body) == TOKEN_LEFT_BRACE || (may_lack_braces && is_indented)) &&
           try_missing(r, T_LOOP_BODY);
}

/* `int WINAPI f(void)`, `ALIGNED(16) int x` or `char FAR *p` */
static bool make_macro_a_specifier(Repairer *r, bool must_look_like_one)
{
    const Parser *p = r->p;
    const TokenIndex at = r->failure.at, before = invocation_before(p, at);
    const bool has_own_line = before == r->tokens.begin && starts_line_at(p, at);
    if (fails_at_end(r))
        return false;
    return (is_macro_like_at(p, before) == must_look_like_one && !has_own_line &&
            try_macro(r, before, ROLE_SPECIFIER)) ||
           (is_macro_like_at(p, at) == must_look_like_one && try_macro(r, at, ROLE_SPECIFIER));
}

/* `asm(text)`, or the first of `BOLD RED "error"`. The adapter knows those next to a literal. */
static bool make_macro_a_string(Repairer *r)
{
    const TokenIndex at = r->failure.at, before = invocation_before(r->p, at);
    if (!is_macro_like_at(r->p, at))
        return kind_at(r->p, at + 1) == TOKEN_RIGHT_PAREN && try_macro(r, at, ROLE_STRING);
    return try_macro(r, is_macro_like_at(r->p, before) ? before : at, ROLE_STRING);
}

/* A wrong guess shows within a few tokens, unless it was the first of all. */
static bool change_a_guess(Repairer *r)
{
    enum { REACH = 4 };
    const TokenIndex at = r->failure.at, first = r->tokens.begin;
    for (TokenIndex back = 0; back <= REACH && back <= at - first; back++)
        if (is_identifier_at(r->p, at - back) &&
            (try_token(r, at - back, ROLE_TYPE) || try_token(r, at - back, ROLE_VALUE)))
            return true;
    return at - first > REACH && is_identifier_at(r->p, first) && try_token(r, first, ROLE_TYPE);
}

static bool ends_piece(const Parser *p, TokenIndex index, TokenIndex opening)
{
    const TokenKind kind = kind_at(p, index);
    const bool has_semicolons =
        kind_at(p, opening) == TOKEN_LEFT_BRACE || keyword_at(p, opening - 1) == KEYWORD_FOR;
    return p->notes[index].enclosing == opening &&
           (kind == TOKEN_COMMA || (kind == TOKEN_SEMICOLON && has_semicolons));
}

/* The argument, parameter, member or initializer between these brackets that holds the token. */
static TokenRange piece_around(const Parser *p, TokenIndex at, TokenIndex opening)
{
    TokenRange piece = {at, at};
    while (piece.begin > opening + 1 && !ends_piece(p, piece.begin - 1, opening))
        piece.begin--;
    while (piece.end < p->notes[opening].partner && !ends_piece(p, piece.end, opening))
        piece.end++;
    return piece;
}

static bool try_operand(Repairer *r, TokenRange piece)
{
    if (piece.begin == piece.end || piece.end > r->tokens.end || !may_try(r, piece.begin))
        return false;
    r->p->repair_steps -= piece.end - piece.begin;
    Node *operand = read_operand(r->p, piece);
    return operand && try_role(r, piece, ROLE_OPERAND, operand);
}

/* A macro's argument may be anything. */
static bool read_piece_alone(Repairer *r)
{
    enum { MOST_LEVELS = 3 };
    const Parser *p = r->p;
    TokenIndex opening = p->notes[r->failure.at].enclosing;
    for (int level = 0; level < MOST_LEVELS && may_try(r, opening); level++) {
        if (p->notes[opening].partner != NO_TOKEN &&
            try_operand(r, piece_around(p, r->failure.at, opening)))
            return true;
        opening = p->notes[opening].enclosing;
    }
    return false;
}

/* `va_arg(list, int)` */
static bool read_type_argument(Repairer *r)
{
    const Parser *p = r->p;
    const TokenIndex at = r->failure.at, opening = p->notes[at].enclosing;
    return is_specifier_at(p, at) && kind_at(p, opening) == TOKEN_LEFT_PAREN &&
           is_identifier_at(p, opening - 1) &&
           (at == opening + 1 || kind_at(p, at - 1) == TOKEN_COMMA) && read_piece_alone(r);
}

/* `$X = {...}` */
static bool read_braces_alone(Repairer *r)
{
    const TokenIndex at = r->failure.at, closing = r->p->notes[at].partner;
    return kind_at(r->p, at) == TOKEN_LEFT_BRACE && closing != NO_TOKEN &&
           try_operand(r, (TokenRange){at, closing + 1});
}

/* Where a pattern may leave out a semicolon. */
static bool may_end_pattern_statement(const Parser *p, TokenIndex at)
{
    const bool follows_wildcard =
        is_metavariable_at(p, at - 1) || kind_at(p, at - 2) == TOKEN_ELLIPSIS;
    return kind_at(p, at) == TOKEN_ELLIPSIS || keyword_at(p, at) == KEYWORD_ELSE ||
           (follows_wildcard && (starts_line_at(p, at) || keyword_at(p, at) != KEYWORD_NONE));
}

static bool repair_pattern(Repairer *r)
{
    if (fails_at_end(r)) /* `if ($C)` stands for `if ($C) ...` */
        return try_missing(r, T_ANY_STATEMENTS) || try_missing(r, ';');
    return make_ellipsis_a_value(r) || make_macro_a_loop(r) || make_macro_a_specifier(r, true) ||
           (may_end_pattern_statement(r->p, r->failure.at) && try_missing(r, ';')) ||
           read_piece_alone(r) || read_braces_alone(r);
}

/* A macro may bring its own semicolon or comma. */
static bool end_the_line(Repairer *r)
{
    const TokenIndex at = r->failure.at;
    if (kind_at(r->p, at) == TOKEN_LEFT_BRACE || enclosing_kind(r->p, at) == TOKEN_LEFT_PAREN)
        return fails_at_end(r) && try_missing(r, ';');
    return (fails_at_end(r) || starts_line_at(r->p, at)) &&
           (try_missing(r, ';') || try_missing(r, ','));
}

/* `int x UNUSED = 0;` */
static bool drop_annotation(Repairer *r)
{
    const Parser *p = r->p;
    const TokenIndex at = r->failure.at;
    const bool may_be_statement =
        p->is_in_block && starts_line_at(p, at) && enclosing_kind(p, at) != TOKEN_LEFT_PAREN;
    return !may_be_statement && is_macro_like_at(p, at) &&
           try_role(r, (TokenRange){at, after_invocation(p, at)}, ROLE_ABSENT, NULL);
}

/* `int __f(void) __THROW;`, where `__f(void)` must not be taken for the macro */
static bool drop_function_annotation(Repairer *r)
{
    const Parser *p = r->p;
    const TokenIndex at = r->failure.at;
    return kind_at(p, at - 1) == TOKEN_RIGHT_PAREN && !p->is_in_block &&
           enclosing_kind(p, at) == TOKEN_NONE && invocation_before(p, at) != r->tokens.begin &&
           drop_annotation(r);
}

/* `int table[4] attribute_hidden = {` */
static bool drop_word_after_declarator(Repairer *r)
{
    const Parser *p = r->p;
    const TokenIndex at = r->failure.at;
    const TokenKind before = kind_at(p, at - 1), after = kind_at(p, at + 1);
    return !p->is_in_block && is_identifier_at(p, at) &&
           (before == TOKEN_RIGHT_PAREN || before == TOKEN_RIGHT_BRACKET) &&
           (after == TOKEN_ASSIGN || after == TOKEN_SEMICOLON || after == TOKEN_LEFT_BRACE) &&
           try_token(r, at, ROLE_ABSENT);
}

/* The & of a C++ reference, or the comma of an empty argument. */
static bool drop_punctuation(Repairer *r)
{
    const TokenIndex at = r->failure.at;
    const TokenKind kind = kind_at(r->p, at);
    if (kind == TOKEN_RIGHT_PAREN && kind_at(r->p, at - 1) == TOKEN_COMMA)
        return try_token(r, at - 1, ROLE_ABSENT);
    return (kind == TOKEN_AMPERSAND || kind == TOKEN_COMMA || kind == TOKEN_STRAY) &&
           at > r->tokens.begin && try_token(r, at, ROLE_ABSENT);
}

/* An #if arm may break off with `f(x) ||`. */
static bool end_before_operator(Repairer *r)
{
    const TokenIndex last = r->failure.at - 1;
    return fails_at_end(r) && may_try(r, last) && try_reading(r, last, (Reading){.missing = ';'});
}

/* `#define DIGITS case '0': case '1'` */
static bool end_the_label(Repairer *r)
{
    return fails_at_end(r) && keyword_at(r->p, r->tokens.begin) == KEYWORD_CASE &&
           try_missing(r, ':');
}

static bool repair_code(Repairer *r)
{
    return make_ellipsis_a_value(r) || read_type_argument(r) || drop_function_annotation(r) ||
           make_macro_a_loop(r) || make_macro_a_specifier(r, true) || end_the_line(r) ||
           change_a_guess(r) || make_macro_a_string(r) || drop_annotation(r) ||
           drop_word_after_declarator(r) || make_macro_a_specifier(r, false) ||
           read_piece_alone(r) || drop_punctuation(r) || end_the_label(r) || try_missing(r, ')') ||
           try_missing(r, ';') || end_before_operator(r);
}

/* Long lists. A table or struct may need a repair in each row, and to start each try from the top
 * would take quadratic time. */

static TokenIndex long_list_around_failure(const Repairer *r)
{
    enum { LONG = 200 };
    const Parser *p = r->p;
    for (TokenIndex at = p->notes[r->failure.at].enclosing; may_try(r, at);
         at = p->notes[at].enclosing)
        if (kind_at(p, at) == TOKEN_LEFT_BRACE && p->notes[at].partner < r->tokens.end &&
            p->notes[at].partner > at + LONG)
            return at;
    return NO_TOKEN;
}

static bool holds_semicolon(const Parser *p, TokenIndex opening)
{
    for (TokenIndex at = opening + 1; at < p->notes[opening].partner; at++)
        if (kind_at(p, at) == TOKEN_SEMICOLON && p->notes[at].enclosing == opening)
            return true;
    return false;
}

static bool begins_row(const Repairer *rows, TokenIndex at)
{
    const bool has_members = rows->start == T_START_MEMBERS;
    const Note *note = &rows->p->notes[at];
    return note->enclosing == rows->long_list &&
           (kind_at(rows->p, at - 1) == (has_members ? TOKEN_SEMICOLON : TOKEN_COMMA) ||
            note->reading.missing == (has_members ? ';' : ','));
}

static bool repair_long_list(Repairer *r)
{
    Parser *p = r->p;
    const TokenIndex opening = long_list_around_failure(r);
    if (opening == NO_TOKEN || opening == r->long_list)
        return false;
    r->long_list = opening;
    Repairer rows = *r;
    rows.start = holds_semicolon(p, opening) ? T_START_MEMBERS : T_START_INITIALIZERS;
    rows.tokens = (TokenRange){opening + 1, p->notes[opening].partner};
    do {
        for (TokenIndex at = rows.failure.at - 1; at > rows.tokens.begin; at--)
            if (begins_row(&rows, at))
                rows.tokens.begin = at;
    } while (may_try(&rows, rows.failure.at) && repair_code(&rows) && !rows.result);
    r->changes = rows.changes;
    p->repair_steps -= rows.tokens.end - r->tokens.begin;
    r->result = run_once(p, r->start, r->tokens);
    r->failure = p->failure;
    return true;
}

Node *run_with_repairs(Parser *p, int start, TokenRange tokens)
{
    Repairer r = {.p = p,
                  .start = start,
                  .tokens = tokens,
                  .steps_to_leave = p->repair_steps / 2,
                  .long_list = NO_TOKEN};
    r.result = run_once(p, start, tokens);
    r.failure = p->failure;
    while (!r.result && may_try(&r, r.failure.at) &&
           (p->is_pattern ? repair_pattern(&r) : repair_long_list(&r) || repair_code(&r)))
        continue;
    while (r.changes.count > 0) {
        const Change change = r.changes.items[--r.changes.count];
        p->notes[change.at].reading = change.before;
    }
    p->failure = r.failure;
    return r.result;
}
