#include "matcher/rules/reader/field.h"

#include "matcher/rules/yaml/place.h"
#include "support/algorithms/spelling.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_COUNT_DIGITS = 9 };

/* Keys that are no slips of the pen, with what to say where they are not allowed. */
static const struct {
    const char *keys, *verdict;
} known_keys[] = {
    {"pattern-sources pattern-sinks pattern-sanitizers pattern-propagators taint",
     "is not supported: there is no taint mode"},
    {"options paths fix-regex match min-version max-version join extract steps validators "
     "metavariable-analysis metavariable-name pattern-where-python r2c-internal-project-depends-on",
     "is not supported"},
    {"pattern-inside pattern-not pattern-not-inside pattern-not-regex focus-metavariable "
     "metavariable-regex metavariable-pattern metavariable-type metavariable-comparison",
     "is not allowed here; it must be an item of 'patterns'"},
};

void refuse_node(Context *context, const YamlNode *node, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *message = vformat_string(context->arena, format, arguments);
    va_end(arguments);
    diag_error(&context->diags, node->span, "%s", message);
}

bool expect_list(Context *context, const YamlNode *node, const char *what)
{
    if (node && node->shape != SHAPE_LIST)
        refuse_node(context, node, "%s must be a list, written [a, b] or with - before each item",
                    what);
    return node && node->shape == SHAPE_LIST;
}

bool expect_items(Context *context, const YamlNode *node, const char *what)
{
    if (expect_list(context, node, what) && !node->items.count)
        refuse_node(context, node, "%s must not be empty", what);
    return node && node->items.count;
}

bool expect_mapping(Context *context, const YamlNode *node, const char *what)
{
    if (node && node->shape != SHAPE_MAPPING)
        refuse_node(context, node, "%s must be a mapping, with lines of the form 'key: value'",
                    what);
    return node && node->shape == SHAPE_MAPPING;
}

/* The end of a message about a word that is none of the space-separated `choices`. */
static const char *advice(Arena *arena, const char *word, const char *choices)
{
    Suggestion suggestion = {.typed = word};
    for (const char *at = choices; *at; at += strspn(at, " ")) {
        const size_t length = strcspn(at, " ");
        suggestion_offer(&suggestion, arena_string(arena, at, length));
        at += length;
    }
    return suggestion.best ? format_string(arena, "did you mean '%s'?", suggestion.best)
                           : format_string(arena, "these are: %s", choices);
}

static void refuse_key(Context *context, const YamlPair *pair, const char *keys)
{
    const char *key = pair->name->text;
    for (size_t i = 0; i < COUNT_OF(known_keys); i++)
        if (is_single_word(key) && is_one_of(key, known_keys[i].keys))
            refuse_node(context, pair->key, "the key '%s' %s", key, known_keys[i].verdict);
    refuse_node(context, pair->key, "the key '%s' is not supported here; %s", key,
                advice(context->arena, key, keys));
}

bool allow_keys(Context *context, const YamlNode *mapping, const char *keys)
{
    FOR_EACH(const YamlPair, pair, mapping->pairs) {
        const char *key = pair->name->text;
        if (strlen(key) != pair->name->length || !is_single_word(key) || !is_one_of(key, keys)) {
            refuse_key(context, pair, keys);
            return false;
        }
    }
    if (mapping->repeated_key)
        refuse_node(context, mapping->repeated_key, "the key '%s' is given twice",
                    mapping->repeated_key->text);
    return !mapping->repeated_key;
}

const YamlPair *sole_pair(Context *context, const YamlNode *node, const char *what,
                          const char *keys)
{
    if (!expect_mapping(context, node, what) || !allow_keys(context, node, keys))
        return NULL;
    if (node->pairs.count == 1)
        return node->pairs.items;
    if (node->pairs.count == 0)
        refuse_node(context, node, "%s must have one key", what);
    else
        refuse_node(context, node->pairs.items[1].key,
                    "%s must have just one key; is a - missing before '%s'?", what,
                    node->pairs.items[1].name->text);
    return NULL;
}

const YamlNode *required_value(Context *context, const YamlNode *mapping, const char *key)
{
    const YamlNode *value = yaml_value(mapping, key);
    if (!value)
        refuse_node(context, mapping, "the key '%s' is missing", key);
    return value;
}

/* YAML gives a meaning of its own to a ! or & at the start, and would drop that part of C code. */
static void check_first_sign(Context *context, const YamlNode *node, const char *what)
{
    if (node->tag && !starts_with(node->tag, "tag:yaml.org,"))
        refuse_node(context, node, "%s starts with !, so it must be quoted", what);
    else if (node->has_anchor && !node->is_aliased && node->style == STYLE_PLAIN)
        diag_warning(&context->diags, node->span,
                     "this & starts a YAML anchor; quote %s if it is a part of it", what);
}

/* A comment that is meant as one has a space after its #, unlike `#x` or `##` in a macro. */
void check_code_end(Context *context, const YamlNode *node, const char *what)
{
    const char *end = source_bytes(node->source, node->span.end);
    const Position gap = (Position)strspn(end, " \t"), at = node->span.end + gap;
    if (node->style == STYLE_PLAIN && end[gap] == '#' && !strchr(" \t\r\n", end[gap + 1]))
        diag_warning(&context->diags, (Span){at, at},
                     "this # starts a YAML comment; quote %s if it is a part of it", what);
}

const char *field_any_text(Context *context, const YamlNode *node, const char *what)
{
    if (!node)
        return "";
    check_first_sign(context, node, what);
    if (node->shape != SHAPE_TEXT)
        refuse_node(context, node,
                    "%s must be text; write it after | if it starts with { or [, or holds ': '",
                    what);
    else if (yaml_is_blank(node))
        refuse_node(context, node, "%s must be text, and not empty", what);
    else if (strlen(node->text) != node->length)
        refuse_node(context, node, "%s must be text, with no NUL in it", what);
    return node->text;
}

const char *field_text(Context *context, const YamlNode *node, const char *what)
{
    const char *text = field_any_text(context, node, what);
    if (node && !*text)
        refuse_node(context, node, "%s must be text, and not empty", what);
    return text;
}

RuleText field_placed_text(Context *context, const YamlNode *node, const char *what)
{
    if (node)
        check_code_end(context, node, what);
    RuleText text = {.text = field_text(context, node, what)};
    if (!*text.text)
        return text;
    text.path = node->source->path;
    text.origins = yaml_origins(context->arena, node);
    const Location start = source_locate(&context->sources, text.origins[strspn(text.text, " \n")]);
    text.line = start.line;
    text.column = start.column;
    return text;
}

bool is_single_word(const char *text)
{
    return *text && !strpbrk(text, " ,\t\r\n");
}

const char *field_word(Context *context, const YamlNode *node, const char *what)
{
    const char *word = field_text(context, node, what);
    if (node && !is_single_word(word))
        refuse_node(context, node, "%s must be one word, not '%s'", what, word);
    return word;
}

const char *field_metavariable(Context *context, const YamlNode *node, const char *what)
{
    const char *name = field_word(context, node, what);
    if (name[metavariable_length(name)])
        refuse_node(context, node, "%s must be a metavariable, in capitals as in $X, not '%s'",
                    what, name);
    return name;
}

const char *field_choice(Context *context, const YamlNode *node, const char *what,
                         const char *choices)
{
    const char *word = field_word(context, node, what);
    if (node && !is_one_of(word, choices))
        refuse_node(context, node, "the %s '%s' is not supported; %s", what, word,
                    advice(context->arena, word, choices));
    return word;
}

bool field_flag(Context *context, const YamlNode *node, const char *what)
{
    const char *word = field_word(context, node, what);
    if (node && !is_one_of(word, "true True TRUE false False FALSE"))
        refuse_node(context, node, "%s must be true or false, not '%s'", what, word);
    return *word == 't' || *word == 'T';
}

int field_count(Context *context, const YamlNode *node, const char *what)
{
    const char *digits = field_text(context, node, what);
    const size_t length = strspn(digits, "0123456789");
    if (!digits[length] && length <= MAX_COUNT_DIGITS)
        return (int)strtol(digits, NULL, 10);
    refuse_node(context, node, "%s must be a whole number below 10^9, not '%s'", what, digits);
    return 0;
}

const char *field_words(Context *context, const YamlNode *list, const char *what)
{
    if (!expect_list(context, list, what))
        return "";
    Text words = text_new(context->arena);
    const char *each = format_string(context->arena, "each item of %s", what);
    FOR_EACH(const YamlNode *const, item, list->items) {
        text_separate(&words, " ");
        text_add(&words, field_word(context, *item, each));
    }
    return words.bytes;
}
