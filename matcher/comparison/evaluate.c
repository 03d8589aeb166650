/* evaluate.c - Computes the value of a comparison's tree. A failure spreads to all that uses it. */
#include "matcher/comparison/expression.h"

#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_MATCH = 1000000 };

typedef struct {
    Arena *arena;
    ValueLookup *lookup;
    void *closure;
} Evaluator;

static const Datum failure = {.kind = DATUM_FAILURE};

static Datum evaluate(const Evaluator *evaluator, const Comparison *node);

static Datum truth_of(Datum datum)
{
    switch (datum.kind) {
    case DATUM_INTEGER:
        return datum_integer(datum.integer != 0);
    case DATUM_REAL:
        return datum_integer(datum.real != 0);
    case DATUM_STRING:
        return datum_integer(*datum.string != '\0');
    case DATUM_LIST:
        return datum_integer(datum.item_count != 0);
    case DATUM_FAILURE:
        break;
    }
    return failure;
}

static Datum constant_of(BoundValue bound)
{
    switch (bound.kind) {
    case VALUE_INTEGER:
        return datum_integer(bound.integer);
    case VALUE_REAL:
        return datum_real(bound.real);
    case VALUE_STRING:
        return datum_string(bound.string);
    case VALUE_UNKNOWN:
        break;
    }
    return failure;
}

/* The number that the code spells, once its quotes or its C suffix are dropped. */
static Datum spelled_number(Arena *arena, const Comparison *node, BoundValue bound)
{
    const char *text = node->strips && bound.kind == VALUE_STRING ? bound.string : bound.code;
    if (!text)
        return failure;
    const char *dropped = bound.kind == VALUE_INTEGER ? "uUlL" : "";
    if (node->strips && strspn(text, "\"'`")) {
        dropped = "\"'`";
        text += strspn(text, dropped);
    }
    size_t length = strlen(text);
    while (length && strchr(dropped, text[length - 1]))
        length--;
    return datum_from_text(arena_string(arena, text, length), node->base);
}

static Datum metavariable_value(const Evaluator *evaluator, const Comparison *node)
{
    const BoundValue bound = evaluator->lookup(node->metavariable, evaluator->closure);
    const Datum constant = constant_of(bound);
    const bool is_number = constant.kind == DATUM_INTEGER || constant.kind == DATUM_REAL;
    if (!node->base && (is_number || !node->strips))
        return constant;
    const Datum spelled = spelled_number(evaluator->arena, node, bound);
    return spelled.kind == DATUM_FAILURE && is_number ? constant : spelled;
}

static Datum to_integer(Datum datum)
{
    if (datum.kind == DATUM_STRING)
        datum = datum_from_text(datum.string, 0);
    if (datum.kind == DATUM_REAL && fabs(datum.real) < (double)INT64_MAX)
        return datum_integer((int64_t)datum.real);
    return datum.kind == DATUM_INTEGER ? datum : failure;
}

/* With the fewest digits that give the same number back, and never as an integer. */
static const char *spell_real(Arena *arena, double real)
{
    const char *text = NULL;
    for (int digits = DBL_DIG; !text || strtod(text, NULL) != real; digits++)
        text = format_string(arena, "%.*g", digits, real);
    return strpbrk(text, ".e") ? text : format_string(arena, "%s.0", text);
}

/* Of a metavariable that is no string constant, it is the code as written. */
static Datum to_string(const Evaluator *evaluator, const Comparison *operand)
{
    if (operand->op == OPERATOR_METAVARIABLE) {
        const BoundValue bound = evaluator->lookup(operand->metavariable, evaluator->closure);
        return datum_string(bound.kind == VALUE_STRING ? bound.string : bound.code);
    }
    const Datum datum = evaluate(evaluator, operand);
    if (datum.kind == DATUM_INTEGER)
        return datum_string(format_string(evaluator->arena, "%lld", (long long)datum.integer));
    if (datum.kind == DATUM_REAL)
        return datum_string(spell_real(evaluator->arena, datum.real));
    return datum.kind == DATUM_STRING ? datum : failure;
}

static Datum apply_to_text(const Evaluator *evaluator, const Comparison *node)
{
    const Datum text = to_string(evaluator, node->operands.items[0]);
    if (text.kind != DATUM_STRING || node->op == OPERATOR_STR)
        return text;
    const size_t length = strlen(text.string);
    if (node->op == OPERATOR_MATCH) {
        int64_t steps = STEPS_PER_MATCH;
        const RegexAnswer answer =
            regex_find(node->regex, text.string, length, 0, true, &steps, NULL);
        return answer == REGEX_GAVE_UP ? failure : datum_integer(answer == REGEX_YES);
    }
    char *changed = arena_string(evaluator->arena, text.string, length);
    for (char *at = changed; *at; at++)
        *at = (char)(node->op == OPERATOR_LOWER ? tolower : toupper)((unsigned char)*at);
    return datum_string(changed);
}

static Datum apply_unary(const Evaluator *evaluator, const Comparison *node)
{
    const Datum operand = evaluate(evaluator, node->operands.items[0]), zero = datum_integer(0);
    Arena *arena = evaluator->arena;
    switch (node->op) {
    case OPERATOR_NOT:
        return datum_compare(OPERATOR_EQUAL, truth_of(operand), zero);
    case OPERATOR_NEGATE:
        return datum_arithmetic(arena, OPERATOR_SUBTRACT, zero, operand);
    case OPERATOR_AFFIRM:
        return datum_arithmetic(arena, OPERATOR_ADD, zero, operand);
    case OPERATOR_INVERT:
        return datum_arithmetic(arena, OPERATOR_BIT_XOR, datum_integer(-1), operand);
    default:
        return to_integer(operand);
    }
}

static Datum evaluate_list(const Evaluator *evaluator, const Comparison *list)
{
    Datum *items = ARENA_ARRAY(evaluator->arena, Datum, list->operands.count);
    for (size_t i = 0; i < list->operands.count; i++)
        if ((items[i] = evaluate(evaluator, list->operands.items[i])).kind == DATUM_FAILURE)
            return failure;
    return (Datum){.kind = DATUM_LIST, .items = items, .item_count = list->operands.count};
}

static Datum evaluate_chain(const Evaluator *evaluator, const Comparison *chain)
{
    Datum left = evaluate(evaluator, chain->operands.items[0]);
    for (size_t i = 1; i < chain->operands.count; i++) {
        const Comparison *operand = chain->operands.items[i];
        const Datum right = evaluate(evaluator, operand);
        const Datum holds = datum_compare(operand->link, left, right);
        if (!holds.integer)
            return holds;
        left = right;
    }
    return datum_integer(true);
}

static Datum evaluate_binary(const Evaluator *evaluator, const Comparison *node)
{
    const Datum left = evaluate(evaluator, node->operands.items[0]);
    const bool is_logical = node->op == OPERATOR_AND || node->op == OPERATOR_OR;
    if (left.kind == DATUM_FAILURE ||
        (is_logical && truth_of(left).integer == (node->op == OPERATOR_OR)))
        return left;
    const Datum right = evaluate(evaluator, node->operands.items[1]);
    return is_logical ? right : datum_arithmetic(evaluator->arena, node->op, left, right);
}

static Datum evaluate(const Evaluator *evaluator, const Comparison *node)
{
    switch (node->op) {
    case OPERATOR_CONSTANT:
        return node->constant;
    case OPERATOR_METAVARIABLE:
        return metavariable_value(evaluator, node);
    case OPERATOR_LIST:
        return evaluate_list(evaluator, node);
    case OPERATOR_CHAIN:
        return evaluate_chain(evaluator, node);
    case OPERATOR_STR:
    case OPERATOR_LOWER:
    case OPERATOR_UPPER:
    case OPERATOR_MATCH:
        return apply_to_text(evaluator, node);
    default:
        return node->operands.count == 1 ? apply_unary(evaluator, node)
                                         : evaluate_binary(evaluator, node);
    }
}

bool comparison_holds(Arena *arena, const Comparison *comparison, ValueLookup *lookup,
                      void *closure)
{
    return truth_of(evaluate(&(Evaluator){arena, lookup, closure}, comparison)).integer;
}
