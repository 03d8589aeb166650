#include "matcher/rules/yaml/place.h"

#include "support/formats/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { NEXT_LINE = 0x85, LINE_SEPARATOR = 0x2028, PARAGRAPH_SEPARATOR = 0x2029 };

typedef struct {
    uint32_t code;
    size_t length;
} Character;

static Character character_at(const char *bytes)
{
    Character character = {0};
    character.length = utf8_decode(bytes, &character.code);
    character.length += character.length == 0;
    return character;
}

static bool ends_line(uint32_t code)
{
    return code == '\n' || code == '\r' || code == NEXT_LINE || code == LINE_SEPARATOR ||
           code == PARAGRAPH_SEPARATOR;
}

static bool is_spacing(uint32_t code)
{
    return code == ' ' || code == '\t' || ends_line(code);
}

YamlCursor yaml_cursor(const Source *source)
{
    return (YamlCursor){.source = source, .at = source->line_starts.items[0]};
}

Position yaml_seek(YamlCursor *cursor, size_t line, size_t column)
{
    const Source *source = cursor->source;
    if (line < cursor->line || (line == cursor->line && column < cursor->column))
        *cursor = yaml_cursor(source);
    while ((cursor->line < line || (cursor->line == line && cursor->column < column)) &&
           cursor->at < source->base + source->size) {
        const char *bytes = source_bytes(source, cursor->at);
        const Character character = character_at(bytes);
        cursor->at += (Position)character.length + starts_with(bytes, "\r\n");
        cursor->line += ends_line(character.code);
        cursor->column = ends_line(character.code) ? 0 : cursor->column + 1;
    }
    return cursor->at;
}

/* After the backslash. The code is right only in whether it is spacing. */
static Character escaped_character(const char *letter)
{
    char digits[sizeof "0010FFFF"] = {0};
    const size_t digit_count = *letter == 'x' ? 2 : *letter == 'u' ? 4 : *letter == 'U' ? 8 : 0;
    Character character = character_at(letter);
    if (digit_count)
        character.code = (uint32_t)strtoul(memcpy(digits, letter + 1, digit_count), NULL, 16);
    else if (strchr("nrtNLP", *letter))
        character.code = ' ';
    character.length += 1 + digit_count;
    return character;
}

static Character written_character(const char *written, YamlStyle style)
{
    if (style == STYLE_DOUBLE_QUOTED && *written == '\\')
        return escaped_character(written + 1);
    if (style == STYLE_SINGLE_QUOTED && starts_with(written, "''"))
        return (Character){'\'', 2};
    return character_at(written);
}

static const char *skip_to_line_end(const char *at, const char *end)
{
    while (at < end && !ends_line(character_at(at).code))
        at++;
    return at;
}

/* After the anchor and the tag, and then the opening quote or the line of the | or >. */
static const char *start_of_content(const YamlNode *node, const char *at, const char *end)
{
    while (at < end && (is_spacing(character_at(at).code) || strchr("&!#", *at)))
        if (*at == '#')
            at = skip_to_line_end(at, end);
        else
            at += strchr("&!", *at) ? strcspn(at, " \t\r\n") : character_at(at).length;
    if (node->style == STYLE_BLOCK)
        return skip_to_line_end(at, end);
    return at + (node->style != STYLE_PLAIN);
}

/* Every style changes only the spacing, so the other characters pair off in order. */
const Position *yaml_origins(Arena *arena, const YamlNode *node)
{
    const char *begin = source_bytes(node->source, node->span.begin),
               *end = begin + span_length(node->span);
    const char *written = start_of_content(node, begin, end);
    Position *origins = ARENA_ARRAY(arena, Position, node->length + 1);
    for (size_t i = 0; i <= node->length;) {
        const Character wanted = character_at(node->text + i);
        const bool is_paired = i < node->length && !is_spacing(wanted.code);
        while (is_paired && written < end &&
               is_spacing(written_character(written, node->style).code))
            written += written_character(written, node->style).length;
        for (const size_t next = i + wanted.length; i < next; i++)
            origins[i] = node->span.begin + (Position)((written < end ? written : end) - begin);
        if (is_paired && written < end)
            written += written_character(written, node->style).length;
    }
    return origins;
}
