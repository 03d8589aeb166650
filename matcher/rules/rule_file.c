#include "matcher/rules/rule_file.h"

#include "matcher/rules/reader/kernel_keys.h"
#include "matcher/rules/reader/operators.h"
#include "matcher/rules/yaml/as_json.h"
#include "matcher/rules/yaml/place.h"
#include "support/map.h"

#include <string.h>

typedef struct {
    Context *context;
    RuleFile file;
    Names ids;
    Map node_with_id; /* the first */
} Reader;

/* NULL if the rule has no id to go by. */
static const char *topic_of(Arena *arena, const YamlNode *rule)
{
    const YamlNode *id = yaml_value(rule, "id");
    return id && id->length ? rule_topic(arena, id->text) : NULL;
}

static const char *read_id(Reader *reader, const YamlNode *rule)
{
    Context *context = reader->context;
    const char *id = field_word(context, required_value(context, rule, "id"), "'id'");
    const Name *name = intern_string(&reader->ids, id);
    const YamlNode *first = map_get(&reader->node_with_id, name);
    if (first && !context->diags.failed) {
        refuse_node(context, rule, "there is already a rule with this id");
        diag_note(&context->diags, first->span, "it is here");
    } else if (!first)
        map_set(context->arena, &reader->node_with_id, name, rule);
    return id;
}

/* The metadata is the author's own. Only a kernel is chosen by its tags, so only there must they
 * all be words. */
static const char *read_tags(Context *context, const YamlNode *tags, bool is_kernel)
{
    if (is_kernel || !tags)
        return field_words(context, tags, "'tags'");
    Text words = text_new(context->arena);
    FOR_EACH(const YamlNode *const, tag, tags->items)
        if (is_single_word((*tag)->text)) {
            text_separate(&words, " ");
            text_add(&words, (*tag)->text);
        }
    return is_single_word(tags->text) ? tags->text : words.bytes;
}

static void warn_of_repeated_keys(Context *context, const YamlNode *node)
{
    if (node->repeated_key)
        diag_warning(&context->diags, node->repeated_key->span,
                     "the key '%s' is given twice; its first value is used",
                     node->repeated_key->text);
    FOR_EACH(const YamlNode *const, item, node->items)
        warn_of_repeated_keys(context, *item);
    FOR_EACH(const YamlPair, pair, node->pairs)
        warn_of_repeated_keys(context, pair->value);
}

static const char *read_metadata(Context *context, const YamlNode *metadata)
{
    if (!metadata || yaml_is_blank(metadata) || !expect_mapping(context, metadata, "'metadata'"))
        return "{}";
    warn_of_repeated_keys(context, metadata);
    Text json = text_new(context->arena);
    yaml_add_json(&json, metadata);
    return json.bytes;
}

/* The line break that ends a block of YAML is not meant for the program. */
static void read_fix(Context *context, const YamlNode *node, Rule *rule)
{
    if (!node)
        return;
    check_code_end(context, node, "'fix'");
    const char *fix = field_any_text(context, node, "'fix'");
    if (node->style == STYLE_PLAIN && (strcmp(fix, "null") == 0 || strcmp(fix, "~") == 0))
        refuse_node(context, node, "to YAML, %s is no value; quote it, or leave 'fix' out", fix);
    size_t length = strlen(fix);
    while (node->style == STYLE_BLOCK && length && fix[length - 1] == '\n')
        length--;
    rule->fix = arena_string(context->arena, fix, length);
    rule->fix_origins = yaml_origins(context->arena, node);
}

static Rule read_keys(Reader *reader, const YamlNode *node, Language language)
{
    Context *context = reader->context;
    field_choice(context, yaml_value(node, "mode"), "mode", "search");
    allow_keys(context, node,
               "id message severity languages metadata mode " FORMULA_KEYS " fix kernel");
    const Location place = source_locate(&context->sources, node->span.begin);
    Rule rule = {.id = read_id(reader, node),
                 .path = node->source->path,
                 .line = place.line,
                 .column = place.column,
                 .at = node->span.begin};
    rule.message = field_any_text(context, required_value(context, node, "message"), "'message'");
    rule.severity =
        field_choice(context, required_value(context, node, "severity"), "severity",
                     "INFO WARNING ERROR LOW MEDIUM HIGH CRITICAL INVENTORY EXPERIMENT");
    required_value(context, node, "languages");
    const YamlNode *metadata = yaml_value(node, "metadata"), *kernel = yaml_value(node, "kernel");
    rule.metadata_json = read_metadata(context, metadata);
    rule.tags = read_tags(context, yaml_value(metadata, "tags"), kernel != NULL);
    const Formula formula = read_formula(context, node, language);
    rule.formula = arena_copy(context->arena, &formula, sizeof formula);
    read_fix(context, yaml_value(node, "fix"), &rule);
    rule.kernel = read_kernel(context, kernel);
    return rule;
}

/* A rule for another language is not read any further, as it may use what that language needs. */
static void read_rule(Reader *reader, const YamlNode *node)
{
    Context *context = reader->context;
    if (!expect_mapping(context, node, "a rule"))
        return;
    const YamlNode *languages = yaml_value(node, "languages");
    const char *names = expect_items(context, languages, "'languages'")
                            ? field_words(context, languages, "'languages'")
                            : "c";
    if (language_among(names) == LANGUAGE_OTHER) {
        diag_warning(&context->diags, languages->span,
                     "left out, since 'languages' does not include c");
        reader->file.foreign_count++;
        return;
    }
    const Rule rule = read_keys(reader, node, language_among(names));
    if (!context->diags.failed)
        VEC_PUSH(context->arena, reader->file.rules, rule);
}

static void read_document(Reader *reader, const YamlNode *root)
{
    Context *context = reader->context;
    if (!expect_mapping(context, root, "a rule file") || !allow_keys(context, root, "rules"))
        return;
    const YamlNode *list = required_value(context, root, "rules");
    if (!expect_list(context, list, "'rules'"))
        return;
    FOR_EACH(const YamlNode *const, rule, list->items) {
        const DiagTopic outer = diag_begin_topic(&context->diags, topic_of(context->arena, *rule));
        read_rule(reader, *rule);
        diag_end_topic(&context->diags, outer);
    }
}

/* Much of what C allows means something else to YAML: `*p = 0`, `c ? a : b`. */
static bool is_on_line_of_code(const Source *source, Position at)
{
    const Span line = source_line(source, source_line_number(source, at));
    const char *key = source_bytes(source, line.begin);
    key += strspn(key, " -");
    const char *value = key + strcspn(key, ":\n");
    return (starts_with(key, "pattern") || starts_with(key, "fix:")) &&
           value < source_bytes(source, at);
}

/* YAML takes one for a letter, so the trouble shows only later: 0 if the rule has none. */
static Position no_break_space_before(const Source *source, const YamlNode *rule, Position at)
{
    const Position start = rule ? rule->span.begin : source->base,
                   end = source_line(source, source_line_number(source, at)).end;
    for (Position each = start; each < end; each++)
        if (starts_with(source_bytes(source, each), "\xC2\xA0"))
            return each;
    return 0;
}

static void refuse_yaml(Context *context, const Source *source, const YamlFile *yaml)
{
    enum { RULE_DEPTH = 2 }; /* inside the document and the list of rules */
    const YamlNode *rule = yaml->open.count > RULE_DEPTH ? yaml->open.items[RULE_DEPTH] : NULL;
    const DiagTopic outer = diag_begin_topic(&context->diags, topic_of(context->arena, rule));
    diag_error(&context->diags, (Span){yaml->problem_at, yaml->problem_at}, "%s", yaml->problem);
    const Position space =
        yaml->problem_at ? no_break_space_before(source, rule, yaml->problem_at) : 0;
    if (space)
        diag_note(&context->diags, (Span){space, space},
                  "this is a non-breaking space (U+00A0); replace it with an ordinary one");
    else if (rule && is_on_line_of_code(source, yaml->problem_at))
        diag_note(&context->diags, (Span){0}, "code is safe from YAML on the lines after a |");
    else if (yaml->note)
        diag_note(&context->diags, (Span){yaml->note_at, yaml->note_at}, "%s", yaml->note);
    diag_end_topic(&context->diags, outer);
}

RuleFile rule_file_parse(Context *context, const Source *source)
{
    Reader reader = {.context = context, .ids.arena = context->arena};
    const YamlFile yaml = yaml_read(context, source);
    if (yaml.problem) {
        refuse_yaml(context, source, &yaml);
        return reader.file;
    }
    bool is_empty = true;
    FOR_EACH(YamlNode *const, document, yaml.documents)
        if (!yaml_is_blank(*document)) {
            is_empty = false;
            read_document(&reader, *document);
        }
    if (is_empty)
        diag_error(&context->diags, (Span){source->base, source->base},
                   "the file is empty; a rule file starts with 'rules:'");
    return reader.file;
}
