#include "matcher/rules/rule.h"

#include <string.h>

size_t metavariable_length(const char *text)
{
    if (*text != '$')
        return 0;
    const size_t prefix = starts_with(text, "$...") ? 4 : 1;
    const size_t name = strspn(text + prefix, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
    return name ? prefix + name : 0;
}

const char *rule_topic(Arena *arena, const char *id)
{
    return format_string(arena, "rule '%s'", id);
}

const char *requirement_key(RequirementKind kind)
{
    static const char *const keys[] = {
        [REQUIRE_TYPE] = "type",         [REQUIRE_INVARIANT] = "invariant",
        [REQUIRE_PURE] = "pure",         [REQUIRE_AFFINE] = "affine",
        [REQUIRE_DISJOINT] = "disjoint", [REQUIRE_DEAD_AFTER] = "dead-after",
        [REQUIRE_HOLDS] = "holds",
    };
    return keys[kind];
}

const char *requirement_text(Arena *arena, const Requirement *requirement)
{
    Text text = text_new(arena);
    text_format(&text, "%s: %s%s", requirement_key(requirement->kind),
                requirement->other ? "[" : "", requirement->subject.text);
    while (text.bytes[text.length - 1] == '\n')
        text_truncate(&text, text.length - 1);
    if (!requirement->other)
        return text.bytes;
    text_add(&text, ", ");
    for (const char *at = requirement->other; *at; at++) {
        text_add_char(&text, *at);
        if (*at == ',')
            text_add_char(&text, ' ');
    }
    text_add_char(&text, ']');
    return text.bytes;
}

const Source *rule_text_source(Context *context, const RuleText *text)
{
    Source *source = source_add(&context->sources, text->path, text->text, strlen(text->text));
    source->origins = text->origins;
    return source;
}

Span rule_text_span(Context *context, const RuleText *text, size_t offset)
{
    const Position at = rule_text_source(context, text)->base + (Position)offset;
    return (Span){at, at};
}

StringVec type_names(Arena *arena, const char *list)
{
    StringVec names = {0};
    while (*list) {
        const size_t length = strcspn(list, ",");
        VEC_PUSH(arena, names, arena_string(arena, list, length));
        list += length + (list[length] != '\0');
    }
    return names;
}
