#include "matcher/rules/reader/operators.h"

#include <string.h>

/* The keys that may stand for a pattern anywhere, and those that only `patterns` may hold. */
#define POSITIVE_KEYS FORMULA_KEYS " pattern-inside"
#define ITEM_KEYS                                                           \
    POSITIVE_KEYS                                                           \
    " pattern-not pattern-not-inside pattern-not-regex focus-metavariable " \
    "metavariable-regex metavariable-pattern metavariable-type metavariable-comparison"

enum { LEAST_BASE = 2, GREATEST_BASE = 36 };

typedef struct {
    Context *context;
    Language language;
    bool has_subject; /* in a metavariable-pattern, the bound code is there to be narrowed */
} Reader;

/* Reads the value of an operator, whose key is quoted in `what`. */
typedef Formula OperatorReader(const Reader *reader, const YamlNode *value, const char *what);

static Formula read_operator(const Reader *reader, const YamlPair *pair);

Language language_among(const char *names)
{
    if (is_one_of("c", names) || is_one_of("C", names))
        return LANGUAGE_C;
    if (is_one_of("regex", names) || is_one_of("none", names))
        return LANGUAGE_REGEX;
    return is_one_of("generic", names) ? LANGUAGE_GENERIC : LANGUAGE_OTHER;
}

static Formula around(const Reader *reader, FormulaKind kind, Formula operand)
{
    return (Formula){.kind = kind,
                     .operands = arena_copy(reader->context->arena, &operand, sizeof operand),
                     .operand_count = 1,
                     .at = operand.at};
}

static Formula read_regex(const Reader *reader, const YamlNode *value, const char *what)
{
    const RuleText text = field_placed_text(reader->context, value, what);
    if (value && value->style == STYLE_BLOCK && ends_with(text.text, "\n") &&
        !strstr(text.text, "(?x"))
        diag_warning(&reader->context->diags, value->span,
                     "this regular expression ends in a line break, which must then be matched; "
                     "write |- or >- to drop it");
    if (value && value->style == STYLE_DOUBLE_QUOTED && strchr(text.text, '\b'))
        refuse_node(reader->context, value,
                    "between double quotes, \\b is a backspace; use single quotes for %s", what);
    return (Formula){.kind = FORMULA_REGEX, .text = text};
}

static Formula read_pattern(const Reader *reader, const YamlNode *value, const char *what)
{
    if (reader->language == LANGUAGE_REGEX)
        return read_regex(reader, value, what);
    if (reader->language == LANGUAGE_GENERIC)
        refuse_node(reader->context, value,
                    "patterns in the language 'generic' are not supported; 'pattern-regex' is");
    return (Formula){.kind = FORMULA_PATTERN,
                     .text = field_placed_text(reader->context, value, what)};
}

/* A pattern, or a nested operator. */
static Formula read_operand(const Reader *reader, const YamlNode *value, const char *what)
{
    const bool is_braced_code = value->pairs.count && yaml_is_blank(value->pairs.items[0].value);
    if (value->shape != SHAPE_MAPPING || is_braced_code)
        return read_pattern(reader, value, what);
    return read_operator(reader, sole_pair(reader->context, value, what, POSITIVE_KEYS));
}

static Formula read_inside(const Reader *reader, const YamlNode *value, const char *what)
{
    return around(reader, FORMULA_INSIDE, read_operand(reader, value, what));
}

static Formula read_not(const Reader *reader, const YamlNode *value, const char *what)
{
    return around(reader, FORMULA_NOT, read_operand(reader, value, what));
}

static Formula read_not_inside(const Reader *reader, const YamlNode *value, const char *what)
{
    return around(reader, FORMULA_NOT, read_inside(reader, value, what));
}

static Formula read_not_regex(const Reader *reader, const YamlNode *value, const char *what)
{
    return around(reader, FORMULA_NOT, read_regex(reader, value, what));
}

static Formula read_items(const Reader *reader, const YamlNode *list, const char *what,
                          FormulaKind kind, const char *keys)
{
    Context *context = reader->context;
    if (!expect_items(context, list, what))
        return (Formula){0};
    const char *each = format_string(context->arena, "each item of %s", what);
    Formula *operands = ARENA_ARRAY(context->arena, Formula, list->items.count);
    for (size_t i = 0; i < list->items.count; i++)
        operands[i] = read_operator(reader, sole_pair(context, list->items.items[i], each, keys));
    return (Formula){.kind = kind, .operands = operands, .operand_count = list->items.count};
}

static Formula read_either(const Reader *reader, const YamlNode *value, const char *what)
{
    return read_items(reader, value, what, FORMULA_EITHER, POSITIVE_KEYS);
}

static bool is_positive(FormulaKind kind)
{
    return kind == FORMULA_PATTERN || kind == FORMULA_REGEX || kind == FORMULA_ALL ||
           kind == FORMULA_EITHER || kind == FORMULA_INSIDE;
}

static Formula read_all(const Reader *reader, const YamlNode *value, const char *what)
{
    const Formula all = read_items(reader, value, what, FORMULA_ALL, ITEM_KEYS);
    bool finds_something = reader->has_subject;
    for (size_t i = 0; i < all.operand_count; i++)
        finds_something |= is_positive(all.operands[i].kind);
    if (!finds_something)
        refuse_node(reader->context, value, "%s must have an item that finds code, one of: %s",
                    what, POSITIVE_KEYS);
    return all;
}

static Formula about(const Reader *reader, FormulaKind kind, const YamlNode *name, const char *what)
{
    return (Formula){.kind = kind,
                     .metavariable = name ? field_metavariable(reader->context, name, what) : NULL,
                     .at = name ? name->span.begin : 0};
}

static Formula read_focus(const Reader *reader, const YamlNode *value, const char *what)
{
    if (value->shape != SHAPE_LIST)
        return about(reader, FORMULA_FOCUS, value, what);
    expect_items(reader->context, value, what);
    Formula *operands = ARENA_ARRAY(reader->context->arena, Formula, value->items.count);
    for (size_t i = 0; i < value->items.count; i++)
        operands[i] = about(reader, FORMULA_FOCUS, value->items.items[i], what);
    return (Formula){
        .kind = FORMULA_FOCUS, .operands = operands, .operand_count = value->items.count};
}

/* Checks the keys of a metavariable-... operator, and reads its metavariable. */
static Formula read_condition(const Reader *reader, const YamlNode *value, const char *what,
                              FormulaKind kind, const char *keys)
{
    if (expect_mapping(reader->context, value, what) && allow_keys(reader->context, value, keys) &&
        kind != FORMULA_COMPARISON)
        required_value(reader->context, value, "metavariable");
    return about(reader, kind, yaml_value(value, "metavariable"), "'metavariable'");
}

static Formula read_metavariable_regex(const Reader *reader, const YamlNode *value,
                                       const char *what)
{
    Context *context = reader->context;
    Formula formula = read_condition(reader, value, what, FORMULA_METAVARIABLE_REGEX,
                                     "metavariable regex constant-propagation");
    formula.text = read_regex(reader, required_value(context, value, "regex"), "'regex'").text;
    const YamlNode *propagation = yaml_value(value, "constant-propagation");
    if (field_flag(context, propagation, "'constant-propagation'"))
        refuse_node(context, propagation, "'constant-propagation: true' is not supported");
    return formula;
}

/* The one key of FORMULA_KEYS in a mapping that also has others. */
static Formula read_sole_formula(const Reader *reader, const YamlNode *mapping)
{
    const YamlPair *found = NULL;
    FOR_EACH(const YamlPair, pair, mapping->pairs) {
        if (!is_one_of(pair->name->text, FORMULA_KEYS))
            continue;
        if (found)
            refuse_node(reader->context, pair->key,
                        "'%s' cannot stand beside '%s'; join them under 'patterns' or "
                        "'pattern-either'",
                        pair->name->text, found->name->text);
        found = pair;
    }
    if (!found)
        refuse_node(reader->context, mapping, "one of these keys is needed: %s", FORMULA_KEYS);
    return read_operator(reader, found);
}

static Formula read_metavariable_pattern(const Reader *reader, const YamlNode *value,
                                         const char *what)
{
    Formula formula = read_condition(reader, value, what, FORMULA_METAVARIABLE_PATTERN,
                                     "metavariable language " FORMULA_KEYS);
    Reader inner = {reader->context, reader->language, .has_subject = true};
    const YamlNode *language = yaml_value(value, "language");
    if (language)
        inner.language = language_among(
            field_choice(reader->context, language, "language", "c C regex none generic"));
    const Formula operand = read_sole_formula(&inner, value);
    formula.operands = arena_copy(reader->context->arena, &operand, sizeof operand);
    formula.operand_count = 1;
    return formula;
}

static Formula read_metavariable_type(const Reader *reader, const YamlNode *value, const char *what)
{
    Context *context = reader->context;
    const Formula subject = read_condition(reader, value, what, FORMULA_METAVARIABLE_TYPE,
                                           "metavariable type types language");
    field_choice(context, yaml_value(value, "language"), "language", "c C");
    const YamlNode *one = yaml_value(value, "type"), *several = yaml_value(value, "types");
    if (!one == !several)
        refuse_node(context, value, "%s must have either 'type' or 'types'", what);
    const bool has_list = several && expect_items(context, several, "'types'");
    const size_t count = has_list ? several->items.count : 1;
    Formula *choices = ARENA_ARRAY(context->arena, Formula, count);
    for (size_t i = 0; i < count; i++) {
        choices[i] = subject;
        choices[i].text =
            field_placed_text(context, has_list ? several->items.items[i] : one, "a type");
    }
    choices[0].operands = choices + 1;
    choices[0].operand_count = count - 1;
    return choices[0];
}

static Formula read_comparison(const Reader *reader, const YamlNode *value, const char *what)
{
    Context *context = reader->context;
    Formula formula = read_condition(reader, value, what, FORMULA_COMPARISON,
                                     "metavariable comparison strip base");
    formula.text =
        field_placed_text(context, required_value(context, value, "comparison"), "'comparison'");
    formula.strips = field_flag(context, yaml_value(value, "strip"), "'strip'");
    const YamlNode *base = yaml_value(value, "base");
    formula.base = field_count(context, base, "'base'");
    if (base && (formula.base < LEAST_BASE || formula.base > GREATEST_BASE))
        refuse_node(context, base, "'base' must be from %d to %d", LEAST_BASE, GREATEST_BASE);
    return formula;
}

static const struct {
    const char *key;
    OperatorReader *read;
} operators[] = {
    {"pattern", read_pattern},
    {"pattern-regex", read_regex},
    {"patterns", read_all},
    {"pattern-either", read_either},
    {"pattern-inside", read_inside},
    {"pattern-not", read_not},
    {"pattern-not-inside", read_not_inside},
    {"pattern-not-regex", read_not_regex},
    {"focus-metavariable", read_focus},
    {"metavariable-regex", read_metavariable_regex},
    {"metavariable-pattern", read_metavariable_pattern},
    {"metavariable-type", read_metavariable_type},
    {"metavariable-comparison", read_comparison},
};

/* The pair is NULL after an error. */
static Formula read_operator(const Reader *reader, const YamlPair *pair)
{
    Formula formula = {0};
    for (size_t i = 0; pair && i < COUNT_OF(operators); i++)
        if (name_is(pair->name, operators[i].key)) {
            formula =
                operators[i].read(reader, pair->value,
                                  format_string(reader->context->arena, "'%s'", operators[i].key));
            formula.at = formula.metavariable ? formula.at : pair->key->span.begin;
        }
    return formula;
}

Formula read_formula(Context *context, const YamlNode *rule, Language language)
{
    return read_sole_formula(&(Reader){.context = context, .language = language}, rule);
}
