#include "matcher/rules/yaml/tree.h"

#include "config.h"

const YamlNode *yaml_value(const YamlNode *mapping, const char *key)
{
    if (mapping)
        FOR_EACH(const YamlPair, pair, mapping->pairs)
            if (name_is(pair->name, key))
                return pair->value;
    return NULL;
}

bool yaml_is_blank(const YamlNode *node)
{
    return node->shape == SHAPE_TEXT && node->style == STYLE_PLAIN && node->length == 0;
}

#ifdef HAVE_YAML

#include "matcher/rules/yaml/place.h"
#include "support/map.h"
#include "support/system/heap.h"

#include <assert.h>
#include <string.h>
#include <yaml.h>

enum {
    MAX_NESTING = 100,            /* libyaml's time grows with the square of the nesting */
    NODE_WEIGHT = 16,             /* a byte of text weighs 1 */
    MAX_ALIASED_WEIGHT = 4 << 20, /* ten lines of aliases could stand for 10^10 nodes */
};

typedef struct {
    Arena *arena;
    Names names; /* apart from those of C, whose tables grow with their number */
    const Source *source;
    YamlFile file;
    YamlCursor cursor;
    Map anchors; /* from a name to its node, once that is complete */
    VEC(const Name *) open_anchors;
    size_t aliased_weight;
} Builder;

static void fail(Builder *builder, Position at, const char *problem)
{
    builder->file.problem = problem;
    builder->file.problem_at = at;
}

static Position position_of(Builder *builder, yaml_mark_t mark)
{
    return yaml_seek(&builder->cursor, mark.line, mark.column);
}

static const Name *name_of(Builder *builder, const yaml_char_t *spelling)
{
    return spelling ? intern_string(&builder->names, (const char *)spelling) : NULL;
}

static YamlNode *node_new(Builder *builder, YamlShape shape, const yaml_event_t *event)
{
    YamlNode *node = ARENA_NEW(builder->arena, YamlNode);
    *node =
        (YamlNode){.shape = shape, .source = builder->source, .weight = NODE_WEIGHT, .text = ""};
    node->span.begin = position_of(builder, event->start_mark);
    node->span.end = position_of(builder, event->end_mark);
    return node;
}

/* A key that is a list or a mapping is known by how it is written. */
static const Name *name_of_key(Builder *builder, const YamlNode *key)
{
    Names *names = &builder->names;
    return key->shape == SHAPE_TEXT
               ? intern(names, key->text, key->length)
               : intern(names, source_bytes(key->source, key->span.begin), span_length(key->span));
}

/* A mapping's keys and values are collected in turn among its items. */
static void attach(Builder *builder, YamlNode *node)
{
    Arena *arena = builder->arena;
    if (!builder->file.open.count) {
        VEC_PUSH(arena, builder->file.documents, node);
        return;
    }
    YamlNode *parent = VEC_LAST(builder->file.open);
    parent->weight += node->weight;
    if (parent->height <= node->height)
        parent->height = node->height + 1;
    VEC_PUSH(arena, parent->items, node);
}

static void complete(Builder *builder, YamlNode *node, const Name *anchor)
{
    node->has_anchor = anchor != NULL;
    if (anchor)
        map_set(builder->arena, &builder->anchors, anchor, node);
    attach(builder, node);
}

/* False if its name is taken. */
static bool add_pair(Arena *arena, YamlNode *mapping, Map *taken, YamlPair pair)
{
    if (map_get(taken, pair.name))
        return false;
    map_set(arena, taken, pair.name, pair.key);
    VEC_PUSH(arena, mapping->pairs, pair);
    return true;
}

static void merge(Builder *builder, YamlNode *mapping, Map *taken, const YamlNode *other)
{
    if (other->shape != SHAPE_MAPPING && !builder->file.problem)
        fail(builder, other->span.begin, "bad YAML: '<<' needs a mapping, or a list of them");
    FOR_EACH(const YamlPair, pair, other->pairs)
        add_pair(builder->arena, mapping, taken, *pair);
    if (!mapping->repeated_key)
        mapping->repeated_key = other->repeated_key;
}

static bool is_merge_key(const YamlNode *key)
{
    return key->style == STYLE_PLAIN && strcmp(key->text, "<<") == 0;
}

/* A mapping's own keys win over those that `<<` brings in, and the earlier of those. */
static void pair_up(Builder *builder, YamlNode *mapping)
{
    Map taken = {0};
    const YamlNode **items = mapping->items.items;
    for (size_t i = 0; i + 1 < mapping->items.count; i += 2) {
        const YamlPair pair = {name_of_key(builder, items[i]), items[i], items[i + 1]};
        if (!is_merge_key(pair.key) && !add_pair(builder->arena, mapping, &taken, pair) &&
            !mapping->repeated_key)
            mapping->repeated_key = pair.key;
    }
    for (size_t i = 0; i + 1 < mapping->items.count; i += 2)
        if (is_merge_key(items[i]) && items[i + 1]->shape == SHAPE_LIST)
            FOR_EACH(const YamlNode *const, other, items[i + 1]->items)
                merge(builder, mapping, &taken, *other);
        else if (is_merge_key(items[i]))
            merge(builder, mapping, &taken, items[i + 1]);
    mapping->items.count = 0;
}

static void add_text(Builder *builder, const yaml_event_t *event)
{
    YamlNode *node = node_new(builder, SHAPE_TEXT, event);
    node->length = event->data.scalar.length;
    node->text = arena_string(builder->arena, (const char *)event->data.scalar.value, node->length);
    node->weight += node->length;
    if (event->data.scalar.tag)
        node->tag = name_of(builder, event->data.scalar.tag)->text;
    switch (event->data.scalar.style) {
    case YAML_PLAIN_SCALAR_STYLE:
        node->style = STYLE_PLAIN;
        break;
    case YAML_SINGLE_QUOTED_SCALAR_STYLE:
        node->style = STYLE_SINGLE_QUOTED;
        break;
    case YAML_DOUBLE_QUOTED_SCALAR_STYLE:
        node->style = STYLE_DOUBLE_QUOTED;
        break;
    default:
        node->style = STYLE_BLOCK;
        break;
    }
    complete(builder, node, name_of(builder, event->data.scalar.anchor));
}

static bool fits_height(Builder *builder, Position at, size_t height)
{
    if (builder->file.open.count + height > MAX_NESTING)
        fail(builder, at,
             format_string(builder->arena, "YAML is nested deeper than the limit of %d",
                           MAX_NESTING));
    return !builder->file.problem;
}

static void add_alias(Builder *builder, const yaml_event_t *event)
{
    Arena *arena = builder->arena;
    const Position at = position_of(builder, event->start_mark);
    const Name *anchor = name_of(builder, event->data.alias.anchor);
    YamlNode *node = map_get(&builder->anchors, anchor);
    if (!node)
        fail(builder, at,
             format_string(arena, "bad YAML: no complete '&%s' comes before this alias",
                           anchor->text));
    else if ((builder->aliased_weight += node->weight) > MAX_ALIASED_WEIGHT)
        fail(builder, at,
             format_string(arena, "the aliases stand for more than the limit of %d MiB",
                           MAX_ALIASED_WEIGHT >> 20));
    else if (fits_height(builder, at, node->height)) {
        node->is_aliased = true;
        attach(builder, node);
    }
}

static void open_node(Builder *builder, YamlShape shape, const yaml_event_t *event,
                      const yaml_char_t *anchor)
{
    YamlNode *node = node_new(builder, shape, event);
    if (!fits_height(builder, node->span.begin, 1))
        return;
    VEC_PUSH(builder->arena, builder->file.open, node);
    VEC_PUSH(builder->arena, builder->open_anchors, name_of(builder, anchor));
}

static void close_node(Builder *builder)
{
    assert(builder->file.open.items && builder->file.open.count); /* libyaml pairs its events */
    YamlNode *node = builder->file.open.items[--builder->file.open.count];
    node->span.end = builder->cursor.at;
    if (node->shape == SHAPE_MAPPING)
        pair_up(builder, node);
    complete(builder, node, builder->open_anchors.items[--builder->open_anchors.count]);
}

static void follow(Builder *builder, const yaml_event_t *event)
{
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        add_text(builder, event);
        break;
    case YAML_ALIAS_EVENT:
        add_alias(builder, event);
        break;
    case YAML_SEQUENCE_START_EVENT:
        open_node(builder, SHAPE_LIST, event, event->data.sequence_start.anchor);
        break;
    case YAML_MAPPING_START_EVENT:
        open_node(builder, SHAPE_MAPPING, event, event->data.mapping_start.anchor);
        break;
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        close_node(builder);
        break;
    case YAML_DOCUMENT_END_EVENT:
        builder->anchors = (Map){0};
        break;
    default:
        break;
    }
}

static void explain_failure(Builder *builder, const yaml_parser_t *parser, Position start)
{
    if (!parser->problem)
        out_of_memory();
    Arena *arena = builder->arena;
    const char *problem = parser->problem;
    const char *bytes = source_bytes(builder->source, start);
    if (parser->error == YAML_READER_ERROR) {
        if (starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF"))
            problem = "this one is UTF-16";
        fail(builder, start + (Position)parser->problem_offset,
             format_string(arena, "a rule file must be UTF-8 text: %s", problem));
        return;
    }
    const Position at = position_of(builder, parser->problem_mark);
    if (*source_bytes(builder->source, at) == '\t')
        problem = "indent with spaces, not with tabs";
    fail(builder, at, format_string(arena, "bad YAML: %s", problem));
    if (parser->context && parser->context_mark.index != parser->problem_mark.index) {
        builder->file.note = format_string(arena, "%s that starts here", parser->context);
        builder->file.note_at = position_of(builder, parser->context_mark);
    }
}

YamlFile yaml_read(Context *context, const Source *source)
{
    Builder builder = {.arena = context->arena,
                       .names.arena = context->arena,
                       .source = source,
                       .cursor = yaml_cursor(source)};
    const Position start = builder.cursor.at;
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        out_of_memory();
    yaml_parser_set_encoding(&parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser, (const unsigned char *)source_bytes(source, start),
                                 source->base + source->size - start);
    for (bool is_over = false; !is_over && !builder.file.problem;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event))
            explain_failure(&builder, &parser, start);
        follow(&builder, &event);
        is_over = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    FOR_EACH(YamlNode *, node, builder.file.open)
        if ((*node)->shape == SHAPE_MAPPING)
            pair_up(&builder, *node);
    return builder.file;
}

#else

YamlFile yaml_read(Context *context, const Source *source)
{
    return (YamlFile){.problem = format_string(
                          context->arena,
                          "cannot read the rules in '%s': this c2omp was built without libyaml",
                          source->path)};
}

#endif
