/* parse.c - Reads a comparison, by precedence climbing. The precedences are Python's. */
#include "matcher/comparison/expression.h"

#include <ctype.h>
#include <string.h>

/* Bounds the height of the tree, and so the recursion here and in evaluate.c. */
enum { MAX_SIZE = 1000 };

typedef enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_NOT,
    LEVEL_CHAIN,
    LEVEL_BIT_OR,
    LEVEL_BIT_XOR,
    LEVEL_BIT_AND,
    LEVEL_SHIFT,
    LEVEL_SUM,
    LEVEL_PRODUCT,
    LEVEL_SIGN,
    LEVEL_POWER,
} Level;

typedef struct {
    const char *spelling;
    Operator op;
    Level level;
} Spelling;

/* A spelling comes before those that start it. */
static const Spelling infixes[] = {
    {"or", OPERATOR_OR, LEVEL_OR},
    {"and", OPERATOR_AND, LEVEL_AND},
    {"<<", OPERATOR_SHIFT_LEFT, LEVEL_SHIFT},
    {">>", OPERATOR_SHIFT_RIGHT, LEVEL_SHIFT},
    {"==", OPERATOR_EQUAL, LEVEL_CHAIN},
    {"!=", OPERATOR_UNEQUAL, LEVEL_CHAIN},
    {"<=", OPERATOR_AT_MOST, LEVEL_CHAIN},
    {">=", OPERATOR_AT_LEAST, LEVEL_CHAIN},
    {"<", OPERATOR_LESS, LEVEL_CHAIN},
    {">", OPERATOR_GREATER, LEVEL_CHAIN},
    {"in", OPERATOR_IN, LEVEL_CHAIN},
    {"not", OPERATOR_NOT_IN, LEVEL_CHAIN},
    {"|", OPERATOR_BIT_OR, LEVEL_BIT_OR},
    {"^", OPERATOR_BIT_XOR, LEVEL_BIT_XOR},
    {"&", OPERATOR_BIT_AND, LEVEL_BIT_AND},
    {"+", OPERATOR_ADD, LEVEL_SUM},
    {"-", OPERATOR_SUBTRACT, LEVEL_SUM},
    {"**", OPERATOR_POWER, LEVEL_POWER},
    {"*", OPERATOR_MULTIPLY, LEVEL_PRODUCT},
    {"//", OPERATOR_FLOOR_DIVIDE, LEVEL_PRODUCT},
    {"/", OPERATOR_DIVIDE, LEVEL_PRODUCT},
    {"%", OPERATOR_REMAINDER, LEVEL_PRODUCT},
};

static const Spelling prefixes[] = {
    {"not", OPERATOR_NOT, LEVEL_NOT},
    {"-", OPERATOR_NEGATE, LEVEL_SIGN},
    {"+", OPERATOR_AFFIRM, LEVEL_SIGN},
    {"~", OPERATOR_INVERT, LEVEL_SIGN},
};

static const struct {
    const char *name;
    Operator op;
} functions[] = {
    {"int", OPERATOR_INT},     {"str", OPERATOR_STR},        {"lower", OPERATOR_LOWER},
    {"upper", OPERATOR_UPPER}, {"re.match", OPERATOR_MATCH},
};

/* The functions that give a tree give NULL after an error. */
typedef struct {
    Context *context;
    const Formula *formula;
    const char *at;
    int size; /* the infix operators read, and the operands that are open */
} Parser;

static Comparison *parse_level(Parser *p, Level least);

static Comparison *refuse(Parser *p, const char *at, const char *message)
{
    const RuleText *text = &p->formula->text;
    diag_error(&p->context->diags, rule_text_span(p->context, text, (size_t)(at - text->text)),
               "bad comparison: %s", message);
    return NULL;
}

static bool is_next(Parser *p, const char *token)
{
    while (isspace((unsigned char)*p->at))
        p->at++;
    return starts_with(p->at, token) &&
           !(is_word_byte(*token) && is_word_byte(p->at[strlen(token)]));
}

static bool accept(Parser *p, const char *token)
{
    const bool is_there = is_next(p, token);
    if (is_there)
        p->at += strlen(token);
    return is_there;
}

static bool expect(Parser *p, const char *token)
{
    return accept(p, token) ||
           refuse(p, p->at, format_string(p->context->arena, "expected '%s'", token));
}

static Comparison *node_new(Parser *p, Operator op)
{
    Comparison *node = ARENA_NEW(p->context->arena, Comparison);
    node->op = op;
    return node;
}

static Comparison *with_operand(Parser *p, Comparison *node, Comparison *operand)
{
    if (!node || !operand)
        return NULL;
    VEC_PUSH(p->context->arena, node->operands, operand);
    return node;
}

static Comparison *constant(Parser *p, Datum value)
{
    Comparison *node = node_new(p, OPERATOR_CONSTANT);
    node->constant = value;
    return node;
}

static Comparison *parse_number(Parser *p)
{
    const char *start = p->at;
    const bool is_hexadecimal = start[0] == '0' && tolower((unsigned char)start[1]) == 'x';
    Text digits = text_new(p->context->arena);
    for (; is_word_byte(*p->at) || *p->at == '.' ||
           ((*p->at == '+' || *p->at == '-') && !is_hexadecimal && strchr("eE", p->at[-1]));
         p->at++)
        if (*p->at != '_')
            text_add_char(&digits, *p->at);
    const bool is_octal = *start == '0' && !digits.bytes[strspn(digits.bytes, "0123456789")];
    const Datum number = datum_from_text(digits.bytes, is_octal ? 8 : 0);
    return number.kind != DATUM_FAILURE ? constant(p, number)
                                        : refuse(p, start, "this is no number, or is too large");
}

static bool starts_string(Parser *p)
{
    return is_next(p, "\"") || is_next(p, "'") || starts_with(p->at, "r\"") ||
           starts_with(p->at, "r'");
}

/* Any escape but these keeps its backslash, so that \d, \b and \1 reach a regular expression. */
static Comparison *parse_string(Parser *p)
{
    static const char letters[] = "\\'\"nrt", meanings[] = "\\'\"\n\r\t";
    const char *start = p->at;
    const bool is_raw = *start == 'r';
    const char quote = start[is_raw];
    Text string = text_new(p->context->arena);
    for (p->at += is_raw + 1; *p->at != quote; p->at++) {
        if (!*p->at)
            return refuse(p, start, "this string is not closed");
        const char *escape = *p->at == '\\' && p->at[1] ? strchr(letters, p->at[1]) : NULL;
        if (!escape)
            text_add_char(&string, *p->at);
        else if (is_raw)
            text_add_bytes(&string, p->at, 2);
        else
            text_add_char(&string, meanings[escape - letters]);
        p->at += escape != NULL;
    }
    p->at++;
    return constant(p, datum_string(string.bytes));
}

static Comparison *parse_metavariable(Parser *p)
{
    const size_t length = metavariable_length(p->at);
    if (!length)
        return refuse(p, p->at, "a metavariable is written in capitals, as in $SIZE");
    Comparison *node = node_new(p, OPERATOR_METAVARIABLE);
    node->metavariable = intern(&p->context->names, p->at, length);
    node->strips = p->formula->strips;
    if (!p->formula->metavariable || name_is(node->metavariable, p->formula->metavariable))
        node->base = p->formula->base;
    p->at += length;
    return node;
}

/* After the opening bracket. One item in parentheses, with no comma, is just that item. */
static Comparison *parse_items(Parser *p, const char *closer)
{
    Comparison *list = node_new(p, OPERATOR_LIST);
    while (!is_next(p, closer)) {
        if (!with_operand(p, list, parse_level(p, LEVEL_OR)))
            return NULL;
        if (accept(p, ","))
            continue;
        if (*closer == ')' && list->operands.count == 1)
            list = list->operands.items[0];
        break;
    }
    return expect(p, closer) ? list : NULL;
}

static bool parse_regex_argument(Parser *p, Comparison *call)
{
    if (!starts_string(p))
        return refuse(p, p->at, "the first argument of re.match must be a string");
    const char *start = p->at;
    const Comparison *string = parse_string(p);
    if (!string)
        return false;
    RegexProblem problem;
    call->regex = regex_compile(p->context->arena, string->constant.string, &problem);
    return call->regex ? expect(p, ",") : refuse(p, start, problem.message) != NULL;
}

static Comparison *parse_call(Parser *p, Operator op)
{
    Comparison *call = node_new(p, op);
    const bool is_read = expect(p, "(") &&
                         (op != OPERATOR_MATCH || parse_regex_argument(p, call)) &&
                         with_operand(p, call, parse_level(p, LEVEL_OR)) && expect(p, ")");
    return is_read ? call : NULL;
}

static Comparison *refuse_operand(Parser *p)
{
    size_t length = 0;
    while (is_word_byte(p->at[length]) || p->at[length] == '.')
        length++;
    if (length)
        return refuse(p, p->at,
                      format_string(p->context->arena,
                                    "'%.*s' is not supported; the functions are int, str, lower, "
                                    "upper and re.match",
                                    (int)length, p->at));
    const bool is_from_c = *p->at == '&' || *p->at == '|' || *p->at == '!';
    return refuse(p, p->at,
                  is_from_c ? "write 'and', 'or' and 'not' for &&, || and !" : "expected a value");
}

static Comparison *parse_operand(Parser *p)
{
    for (const Spelling *prefix = prefixes; prefix < prefixes + COUNT_OF(prefixes); prefix++)
        if (accept(p, prefix->spelling))
            return with_operand(p, node_new(p, prefix->op), parse_level(p, prefix->level));
    for (size_t i = 0; i < COUNT_OF(functions); i++)
        if (accept(p, functions[i].name))
            return parse_call(p, functions[i].op);
    if (accept(p, "("))
        return parse_items(p, ")");
    if (accept(p, "["))
        return parse_items(p, "]");
    if (accept(p, "True") || accept(p, "true"))
        return constant(p, datum_integer(true));
    if (accept(p, "False") || accept(p, "false"))
        return constant(p, datum_integer(false));
    if (starts_string(p))
        return parse_string(p);
    if (isdigit((unsigned char)p->at[*p->at == '.']))
        return parse_number(p);
    return *p->at == '$' ? parse_metavariable(p) : refuse_operand(p);
}

static const Spelling *accept_infix(Parser *p, Level least)
{
    for (const Spelling *infix = infixes; infix < infixes + COUNT_OF(infixes); infix++)
        if (is_next(p, infix->spelling))
            return infix->level >= least && accept(p, infix->spelling) ? infix : NULL;
    return NULL;
}

/* After the first link. */
static Comparison *parse_chain(Parser *p, Comparison *first, const Spelling *link)
{
    Comparison *chain = with_operand(p, node_new(p, OPERATOR_CHAIN), first);
    for (; link; link = accept_infix(p, LEVEL_CHAIN)) {
        if ((link->op == OPERATOR_NOT_IN && !expect(p, "in")) ||
            !with_operand(p, chain, parse_level(p, LEVEL_CHAIN + 1)))
            return NULL;
        VEC_LAST(chain->operands)->link = link->op;
    }
    return chain;
}

static bool grow(Parser *p)
{
    return ++p->size <= MAX_SIZE || refuse(p, p->at, "it has too many operators");
}

/* Reads the operators that bind at least as tightly as `least`. */
static Comparison *parse_level(Parser *p, Level least)
{
    Comparison *left = grow(p) ? parse_operand(p) : NULL;
    for (const Spelling *infix; left && (infix = accept_infix(p, least));) {
        const Level right = infix->level == LEVEL_POWER ? LEVEL_SIGN : infix->level + 1;
        if (!grow(p))
            return NULL;
        if (infix->level == LEVEL_CHAIN)
            left = parse_chain(p, left, infix);
        else
            left = with_operand(p, with_operand(p, node_new(p, infix->op), left),
                                parse_level(p, right));
    }
    p->size--;
    return left;
}

const Comparison *comparison_compile(Context *context, const Formula *formula)
{
    Parser parser = {.context = context, .formula = formula, .at = formula->text.text};
    const Comparison *comparison = parse_level(&parser, LEVEL_OR);
    return comparison && *parser.at ? refuse(&parser, parser.at, "expected an operator")
                                    : comparison;
}
