#include "lexer/directives/evaluate.h"

#include "lexer/macros/macro.h"
#include "support/formats/utf8.h"
#include "support/limits.h"

#include <ctype.h>
#include <string.h>

/* Two's complement bits, since unsigned arithmetic cannot overflow. */
typedef struct {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct {
    TokenSlice tokens;
    size_t at;
    Dialect dialect;
    unsigned depth;
    unsigned unevaluated; /* inside how many operands that &&, || or ?: pass over */
    Evaluation result;
} Evaluator;

enum { VALUE_BITS = 64, COMMA_LEVEL = 1, CHOICE_LEVEL = 2, UNARY_LEVEL = 13 };

static Value fail(Evaluator *e, size_t at, const char *fault)
{
    if (!e->result.fault)
        e->result = (Evaluation){0, fault, at < e->tokens.count ? &e->tokens.items[at] : NULL};
    e->at = e->tokens.count;
    return (Value){0};
}

static Value truth(bool holds)
{
    return (Value){holds, false};
}

static bool is_negative(Value value)
{
    return !value.is_unsigned && value.bits > INT64_MAX;
}

/* Reads at most `limit` digits. */
static uint64_t read_digits(const char **text, unsigned base, size_t limit)
{
    static const char digits[] = "0123456789abcdef";
    uint64_t value = 0;
    for (; limit > 0; limit--, ++*text) {
        const char *digit = memchr(digits, tolower((unsigned char)**text), base);
        if (digit)
            value = value * base + (uint64_t)(digit - digits);
        else if (**text != '\'' || !isxdigit((unsigned char)(*text)[1]))
            break;
    }
    return value;
}

static Value number_value(Evaluator *e, const char *text)
{
    unsigned base = text[0] == '0' ? 8 : 10;
    if (base == 8 && text[1] && strchr("xXbB", text[1]) && isxdigit((unsigned char)text[2])) {
        base = tolower((unsigned char)text[1]) == 'x' ? 16 : 2;
        text += 2;
    }
    const uint64_t bits = read_digits(&text, base, SIZE_MAX);
    if (text[strspn(text, "uUlLwWbB")])
        return fail(e, e->at - 1, "a number that is not an integer");
    return (Value){bits, strpbrk(text, "uU") || bits > INT64_MAX};
}

/* `text` is past the backslash. */
static uint64_t read_escape(const char **text)
{
    static const char letters[] = "abefnrtvE", meanings[] = "\a\b\033\f\n\r\t\v\033";
    if (**text >= '0' && **text <= '7')
        return read_digits(text, 8, 3);
    const char letter = *(*text)++;
    if (letter == 'x' || letter == 'u' || letter == 'U')
        return read_digits(text, 16, letter == 'x' ? SIZE_MAX : letter == 'u' ? 4 : 8);
    const char *known = strchr(letters, letter);
    return (unsigned char)(known ? meanings[known - letters] : letter);
}

static Value character_value(Evaluator *e, const Name *spelling)
{
    const bool is_plain = spelling->text[0] == '\'';
    const char *text = strchr(spelling->text, '\'') + 1;
    uint32_t value = 0;
    size_t count = 0;
    for (; text < spelling->text + spelling->length - 1; count++) {
        uint32_t unit;
        const size_t length = is_plain ? 0 : utf8_decode(text, &unit);
        if (length > 1)
            text += length;
        else if ((unit = (unsigned char)*text++) == '\\')
            unit = (uint32_t)read_escape(&text);
        value = is_plain ? value << 8 | (unit & 0xFF) : unit;
    }
    if (!count)
        return fail(e, e->at - 1, "an empty character constant");
    if (!is_plain && spelling->text[0] != 'L')
        return (Value){value, true};
    /* Plain char is signed or not as it is for the compiler that built us. */
    const int64_t extended = is_plain && count == 1 ? (char)value : (int32_t)value;
    return (Value){(uint64_t)extended, false};
}

static bool accept(Evaluator *e, TokenKind kind)
{
    const bool found = token_kind_at(e->tokens, e->at) == kind;
    e->at += found;
    return found;
}

static Value expression(Evaluator *e, int level);

/* GNU's obsolete `#machine(x86)`. We keep no assertions, so none holds. */
static Value assertion(Evaluator *e)
{
    if (!accept(e, TOKEN_NAME))
        return fail(e, e->at - 1, "a missing operand");
    if (token_kind_at(e->tokens, e->at) == TOKEN_LEFT_PAREN)
        e->at = find_closing_paren(e->tokens, e->at) + 1;
    return truth(false);
}

static Value operand(Evaluator *e)
{
    if (e->at >= e->tokens.count)
        return fail(e, e->at, "a missing operand");
    const Token *token = &e->tokens.items[e->at++];
    Value value;
    switch (token->kind) {
    case TOKEN_NUMBER:
        return number_value(e, token->text->text);
    case TOKEN_CHARACTER:
        return character_value(e, token->text);
    case TOKEN_NAME:
        if (token_kind_at(e->tokens, e->at) == TOKEN_LEFT_PAREN)
            return fail(e, e->at - 1, "a call of a macro that is not defined");
        return truth(e->dialect.standard == STANDARD_C23 && name_is(token->text, "true"));
    case TOKEN_HASH:
        return assertion(e);
    case TOKEN_LEFT_PAREN:
        value = expression(e, COMMA_LEVEL);
        return accept(e, TOKEN_RIGHT_PAREN) ? value : fail(e, e->at, "a missing ')'");
    case TOKEN_NOT:
        return truth(!expression(e, UNARY_LEVEL).bits);
    case TOKEN_PLUS:
        return expression(e, UNARY_LEVEL);
    case TOKEN_MINUS:
    case TOKEN_TILDE:
        value = expression(e, UNARY_LEVEL);
        return (Value){~value.bits + (token->kind == TOKEN_MINUS), value.is_unsigned};
    default:
        return fail(e, e->at - 1, "a missing operand");
    }
}

static uint64_t absolute(Value value)
{
    return is_negative(value) ? -value.bits : value.bits;
}

/* As in gcc, a negative count shifts the other way. */
static Value shift(Value value, Value count, bool is_left)
{
    const uint64_t distance = absolute(count), fill = is_negative(value) ? UINT64_MAX : 0;
    if (is_left != is_negative(count))
        value.bits = distance < VALUE_BITS ? value.bits << distance : 0;
    else
        value.bits = distance < VALUE_BITS ? ((value.bits ^ fill) >> distance) ^ fill : fill;
    return value;
}

static uint64_t divide(Value left, Value right, bool wants_remainder)
{
    if (!right.bits)
        return 0;
    const uint64_t size = absolute(left) / absolute(right);
    const uint64_t quotient = is_negative(left) != is_negative(right) ? -size : size;
    return wants_remainder ? left.bits - quotient * right.bits : quotient;
}

static bool is_less(Value left, Value right)
{
    return is_negative(left) != is_negative(right) ? is_negative(left) : left.bits < right.bits;
}

static Value apply(TokenKind operator_kind, Value left, Value right)
{
    if (operator_kind == TOKEN_COMMA)
        return right;
    if (operator_kind == TOKEN_SHIFT_LEFT || operator_kind == TOKEN_SHIFT_RIGHT)
        return shift(left, right, operator_kind == TOKEN_SHIFT_LEFT);
    const bool is_unsigned = left.is_unsigned || right.is_unsigned;
    left.is_unsigned = right.is_unsigned = is_unsigned;
    switch (operator_kind) {
    case TOKEN_STAR:
        return (Value){left.bits * right.bits, is_unsigned};
    case TOKEN_SLASH:
    case TOKEN_PERCENT:
        return (Value){divide(left, right, operator_kind == TOKEN_PERCENT), is_unsigned};
    case TOKEN_PLUS:
        return (Value){left.bits + right.bits, is_unsigned};
    case TOKEN_MINUS:
        return (Value){left.bits - right.bits, is_unsigned};
    case TOKEN_AMPERSAND:
        return (Value){left.bits & right.bits, is_unsigned};
    case TOKEN_CARET:
        return (Value){left.bits ^ right.bits, is_unsigned};
    case TOKEN_BAR:
        return (Value){left.bits | right.bits, is_unsigned};
    case TOKEN_LESS:
        return truth(is_less(left, right));
    case TOKEN_GREATER:
        return truth(is_less(right, left));
    case TOKEN_LESS_EQUAL:
        return truth(!is_less(right, left));
    case TOKEN_GREATER_EQUAL:
        return truth(!is_less(left, right));
    case TOKEN_EQUAL:
        return truth(left.bits == right.bits);
    case TOKEN_NOT_EQUAL:
        return truth(left.bits != right.bits);
    case TOKEN_AND:
        return truth(left.bits && right.bits);
    default:
        return truth(left.bits || right.bits);
    }
}

/* How tightly a binary operator binds; 0 for other tokens. */
static int level_of(TokenKind kind)
{
    static const int levels[] = {
        [TOKEN_COMMA] = COMMA_LEVEL,
        [TOKEN_QUESTION] = CHOICE_LEVEL,
        [TOKEN_OR] = 3,
        [TOKEN_AND] = 4,
        [TOKEN_BAR] = 5,
        [TOKEN_CARET] = 6,
        [TOKEN_AMPERSAND] = 7,
        [TOKEN_EQUAL] = 8,
        [TOKEN_NOT_EQUAL] = 8,
        [TOKEN_LESS] = 9,
        [TOKEN_GREATER] = 9,
        [TOKEN_LESS_EQUAL] = 9,
        [TOKEN_GREATER_EQUAL] = 9,
        [TOKEN_SHIFT_LEFT] = 10,
        [TOKEN_SHIFT_RIGHT] = 10,
        [TOKEN_PLUS] = 11,
        [TOKEN_MINUS] = 11,
        [TOKEN_STAR] = 12,
        [TOKEN_SLASH] = 12,
        [TOKEN_PERCENT] = 12,
    };
    return (size_t)kind < COUNT_OF(levels) ? levels[kind] : 0;
}

static Value expression_if(Evaluator *e, int level, bool is_evaluated)
{
    e->unevaluated += !is_evaluated;
    const Value value = expression(e, level);
    e->unevaluated -= !is_evaluated;
    return value;
}

static Value choice(Evaluator *e, bool takes_first)
{
    const Value first = expression_if(e, COMMA_LEVEL, takes_first);
    if (!accept(e, TOKEN_COLON))
        return fail(e, e->at, "a missing ':'");
    const Value second = expression_if(e, CHOICE_LEVEL, !takes_first);
    return (Value){takes_first ? first.bits : second.bits, first.is_unsigned || second.is_unsigned};
}

/* Precedence climbing: takes the operators that bind at `level` or tighter. */
static Value expression(Evaluator *e, int level)
{
    if (e->depth > MAX_CONDITIONAL_NESTING)
        return fail(e, e->at, "nesting beyond the limit");
    e->depth++;
    Value left = operand(e);
    while (level_of(token_kind_at(e->tokens, e->at)) >= level) {
        const size_t at = e->at++;
        const TokenKind kind = token_kind_at(e->tokens, at);
        if (kind == TOKEN_QUESTION) {
            left = choice(e, left.bits != 0);
            continue;
        }
        const bool is_decided = kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        const Value right = expression_if(e, level_of(kind) + 1, !is_decided);
        if ((kind == TOKEN_SLASH || kind == TOKEN_PERCENT) && !right.bits && !e->unevaluated)
            fail(e, at, "division by zero");
        left = apply(kind, left, right);
    }
    e->depth--;
    return left;
}

Evaluation evaluate(TokenSlice tokens, Dialect dialect)
{
    Evaluator e = {.tokens = tokens, .dialect = dialect};
    const Value value = expression(&e, COMMA_LEVEL);
    if (e.at < tokens.count)
        fail(&e, e.at, "a missing operator");
    return e.result.fault ? e.result : (Evaluation){.value = value.bits};
}
