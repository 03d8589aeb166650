#include "matcher/rules/rule_file.h"

#include "config.h"

#ifdef HAVE_YAML

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

/* libyaml's time grows with the square of the nesting. */
enum { MAX_YAML_NESTING = 100, MAX_COUNT_DIGITS = 9 };

typedef struct {
    Context *context;
    const Source *source;
    Rules *rules;
    NameTable used_ids;
    yaml_document_t document;
    const char *rule_id; /* of the rule being read, for messages */
} Reader;

/* The readers below take NULL for an absent node, and give an empty result after an error. */

/* A mark counts characters, where a Position counts bytes. */
static Position position_of(const Source *source, yaml_mark_t mark)
{
    if (mark.line >= source->line_starts.count)
        return source->base + source->size;
    const Span line = source_line(source, (unsigned)mark.line + 1);
    Position at = line.begin;
    for (size_t column = 0; column < mark.column && at < line.end; column++)
        do
            at++;
        while (((unsigned char)*source_bytes(source, at) & 0xC0) == 0x80);
    return at;
}

PRINTF_LIKE(3, 4)
static void refuse(Reader *reader, const yaml_node_t *node, const char *format, ...)
{
    Text message = text_new(reader->context->arena);
    if (reader->rule_id)
        text_format(&message, "rule '%s': ", reader->rule_id);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    const Position at = position_of(reader->source, node->start_mark);
    diag_error(&reader->context->diags, (Span){at, at}, "%s", message.bytes);
}

static bool has_failed(const Reader *reader)
{
    return reader->context->diags.failed;
}

static yaml_node_t *node_at(Reader *reader, int index)
{
    return yaml_document_get_node(&reader->document, index);
}

static const char *read_text(Reader *reader, const yaml_node_t *node, const char *what)
{
    if (!node)
        return "";
    const char *text = node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
    if (!*text || strlen(text) != node->data.scalar.length)
        refuse(reader, node, "%s must be text, and not empty", what);
    return arena_string(reader->context->arena, text, strlen(text));
}

static const char *read_word(Reader *reader, const yaml_node_t *node, const char *what)
{
    const char *word = read_text(reader, node, what);
    if (strpbrk(word, " ,\t\r\n"))
        refuse(reader, node, "%s must be one word, not '%s'", what, word);
    return word;
}

static bool is_list(Reader *reader, const yaml_node_t *node, const char *what)
{
    if (node && node->type != YAML_SEQUENCE_NODE)
        refuse(reader, node, "%s must be a list, written [a, b] or with - before each item", what);
    return node && !has_failed(reader);
}

/* The items of a list, separated by spaces. */
static const char *read_words(Reader *reader, const yaml_node_t *list, const char *what)
{
    Text words = text_new(reader->context->arena);
    if (!is_list(reader, list, what))
        return "";
    const char *each = format_string(words.arena, "each item of %s", what);
    for (const int *item = list->data.sequence.items.start; item < list->data.sequence.items.top;
         item++) {
        text_separate(&words, " ");
        text_add(&words, read_word(reader, node_at(reader, *item), each));
    }
    return words.bytes;
}

static int read_count(Reader *reader, const yaml_node_t *node, const char *what)
{
    const char *digits = read_text(reader, node, what);
    const size_t length = strspn(digits, "0123456789");
    if (digits[length] || length > MAX_COUNT_DIGITS)
        refuse(reader, node, "%s must be a whole number below 10^9, not '%s'", what, digits);
    return (int)strtol(digits, NULL, 10);
}

static RuleText read_code(Reader *reader, const yaml_node_t *node, const char *what)
{
    RuleText code = {read_text(reader, node, what), reader->source->path, 1, 1, NULL};
    if (!node || has_failed(reader))
        return code;
    const Source *source = reader->source;
    const yaml_scalar_style_t style = node->data.scalar.style;
    const Location start =
        source_locate(&reader->context->sources, position_of(source, node->start_mark));
    code.line = start.line;
    code.column = start.column + (style != YAML_PLAIN_SCALAR_STYLE);
    if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
        /* The text starts below the | or >. Its first line that is not empty sets the margin. */
        const size_t empty_lines = strspn(code.text, "\n");
        code.text += empty_lines;
        code.line += (unsigned)empty_lines + 1;
        const Position line = position_of(source, (yaml_mark_t){.line = code.line - 1});
        code.column = (unsigned)strspn(source_bytes(source, line), " ") + 1;
    }
    return code;
}

static bool is_mapping(Reader *reader, const yaml_node_t *node, const char *what)
{
    if (node && node->type != YAML_MAPPING_NODE)
        refuse(reader, node, "%s must be a mapping, with lines of the form 'key: value'", what);
    return node && !has_failed(reader);
}

#define FOR_EACH_PAIR(pair, node)                                         \
    for (const yaml_node_pair_t *pair = (node)->data.mapping.pairs.start; \
         pair < (node)->data.mapping.pairs.top; pair++)

static const yaml_node_t *optional(Reader *reader, const yaml_node_t *mapping, const char *name)
{
    const yaml_node_t *value = NULL;
    FOR_EACH_PAIR(pair, mapping)
    {
        const yaml_node_t *key = node_at(reader, pair->key);
        if (key->type != YAML_SCALAR_NODE || strcmp((char *)key->data.scalar.value, name) != 0)
            continue;
        if (value)
            refuse(reader, key, "the key '%s' is given twice", name);
        value = node_at(reader, pair->value);
    }
    return value;
}

static const yaml_node_t *required(Reader *reader, const yaml_node_t *mapping, const char *name)
{
    const yaml_node_t *value = optional(reader, mapping, name);
    if (!value)
        refuse(reader, mapping, "the key '%s' is missing", name);
    return value;
}

static void allow_only(Reader *reader, const yaml_node_t *mapping, const char *names)
{
    FOR_EACH_PAIR(pair, mapping)
    {
        const yaml_node_t *key = node_at(reader, pair->key);
        const char *name = read_word(reader, key, "a key");
        if (!is_one_of(name, names))
            refuse(reader, key, "the key '%s' is not supported here; these are: %s", name, names);
        if (has_failed(reader))
            return;
    }
}

static RuleKernel read_kernel(Reader *reader, const yaml_node_t *node)
{
    RuleKernel kernel = {0};
    if (!is_mapping(reader, node, "'kernel'"))
        return kernel;
    allow_only(reader, node, "file types call least-count");
    kernel.file = read_word(reader, required(reader, node, "file"), "'file'");
    kernel.types = read_words(reader, required(reader, node, "types"), "'types'");
    kernel.call = read_code(reader, required(reader, node, "call"), "'call'");
    kernel.least_count = read_count(reader, optional(reader, node, "least-count"), "'least-count'");
    if (!*kernel.types)
        refuse(reader, node, "'types' must name at least one type");
    return kernel;
}

/* The metadata is the author's own, but for the tags. */
static const char *read_tags(Reader *reader, const yaml_node_t *metadata)
{
    if (!is_mapping(reader, metadata, "'metadata'"))
        return "";
    return read_words(reader, optional(reader, metadata, "tags"), "'tags'");
}

static void check_severity(Reader *reader, const yaml_node_t *node)
{
    static const char severities[] = "INFO WARNING ERROR LOW MEDIUM HIGH CRITICAL";
    const char *severity = read_word(reader, node, "'severity'");
    if (node && !is_one_of(severity, severities))
        refuse(reader, node, "the severity '%s' is not one of: %s", severity, severities);
}

static void check_languages(Reader *reader, const yaml_node_t *node)
{
    const char *languages = read_words(reader, node, "'languages'");
    if (node && !is_one_of("c", languages) && !is_one_of("C", languages))
        refuse(reader, node, "'languages' must include c");
}

/* False if the id is taken. */
static bool claim_id(Reader *reader, const char *id)
{
    const Name *name = intern_string(&reader->context->names, id);
    const bool is_new = !name_table_get(&reader->used_ids, name);
    name_table_set(reader->context->arena, &reader->used_ids, name, reader);
    return is_new;
}

static void read_rule(Reader *reader, const yaml_node_t *node)
{
    if (!is_mapping(reader, node, "a rule"))
        return;
    Rule rule = {.id = read_word(reader, required(reader, node, "id"), "'id'")};
    reader->rule_id = rule.id;
    if (!claim_id(reader, rule.id))
        refuse(reader, node, "there is already a rule with this id");
    allow_only(reader, node, "id message severity languages metadata pattern kernel");
    rule.message = read_text(reader, required(reader, node, "message"), "'message'");
    check_severity(reader, required(reader, node, "severity"));
    check_languages(reader, required(reader, node, "languages"));
    rule.tags = read_tags(reader, optional(reader, node, "metadata"));
    Formula *formula = ARENA_NEW(reader->context->arena, Formula);
    formula->text = read_code(reader, required(reader, node, "pattern"), "'pattern'");
    rule.formula = formula;
    rule.severity = read_text(reader, optional(reader, node, "severity"), "'severity'");
    rule.metadata_json = "{}";
    rule.path = reader->source->path;
    rule.at = position_of(reader->source, node->start_mark);
    rule.line = source_locate(&reader->context->sources, rule.at).line;
    rule.column = source_locate(&reader->context->sources, rule.at).column;
    rule.kernel = read_kernel(reader, optional(reader, node, "kernel"));
    reader->rule_id = NULL;
    VEC_PUSH(reader->context->arena, *reader->rules, rule);
}

static void read_document(Reader *reader, const yaml_node_t *root)
{
    if (!is_mapping(reader, root, "a rule file"))
        return;
    allow_only(reader, root, "rules");
    const yaml_node_t *list = required(reader, root, "rules");
    if (!is_list(reader, list, "'rules'"))
        return;
    for (const int *item = list->data.sequence.items.start; item < list->data.sequence.items.top;
         item++)
        read_rule(reader, node_at(reader, *item));
}

/* After the byte-order mark, if there is one. */
static Position text_start(const Source *source)
{
    return source->line_starts.items[0];
}

static void start_parser(yaml_parser_t *parser, const Source *source)
{
    const Position start = text_start(source);
    yaml_parser_initialize(parser);
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(parser, (const unsigned char *)source_bytes(source, start),
                                 source->base + source->size - start);
}

static void refuse_syntax(Reader *reader, const yaml_parser_t *parser)
{
    const bool is_encoding = parser->error == YAML_READER_ERROR;
    const Position at = is_encoding ? text_start(reader->source) + (Position)parser->problem_offset
                                    : position_of(reader->source, parser->problem_mark);
    Diagnostics *diags = &reader->context->diags;
    diag_error(diags, (Span){at, at}, "%s: %s",
               is_encoding ? "a rule file must be UTF-8 text" : "bad YAML",
               parser->problem ? parser->problem : "out of memory");
    if (parser->context) {
        const Position start = position_of(reader->source, parser->context_mark);
        diag_note(diags, (Span){start, start}, "%s that starts here", parser->context);
    }
}

static void check_nesting(Reader *reader)
{
    yaml_parser_t parser;
    start_parser(&parser, reader->source);
    yaml_event_t event;
    int depth = 0;
    while (!has_failed(reader) && yaml_parser_parse(&parser, &event) &&
           event.type != YAML_NO_EVENT) {
        depth += event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT;
        depth -= event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
        if (depth > MAX_YAML_NESTING)
            refuse(reader, &(yaml_node_t){.start_mark = event.start_mark},
                   "YAML is nested deeper than the limit of %d", MAX_YAML_NESTING);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
}

/* False at the end of the file. */
static bool read_next_document(Reader *reader, yaml_parser_t *parser)
{
    if (!yaml_parser_load(parser, &reader->document)) {
        refuse_syntax(reader, parser);
        return false;
    }
    const yaml_node_t *root = yaml_document_get_root_node(&reader->document);
    const bool exists = root != NULL;
    read_document(reader, root);
    yaml_document_delete(&reader->document);
    return exists;
}

bool rule_file_parse(Context *context, const Source *source, Rules *rules)
{
    Reader reader = {.context = context, .source = source, .rules = rules};
    FOR_EACH(const Rule, rule, *rules)
        claim_id(&reader, rule->id);
    check_nesting(&reader);

    yaml_parser_t parser;
    start_parser(&parser, source);
    size_t documents = 0;
    while (!has_failed(&reader) && read_next_document(&reader, &parser))
        documents++;
    yaml_parser_delete(&parser);
    if (documents == 0)
        diag_error(&context->diags, (Span){source->base, source->base},
                   "the file is empty; a rule file starts with 'rules:'");
    return !has_failed(&reader);
}

#else

bool rule_file_parse(Context *context, const Source *source, Rules *rules)
{
    (void)rules;
    diag_error(&context->diags, (Span){0},
               "cannot read the rules in '%s': this c2omp was built without libyaml", source->path);
    return false;
}

#endif
