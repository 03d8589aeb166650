#include "support/formats/json_reader.h"

#include "support/formats/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_DEPTH = 100 };
enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, SURROGATE_BITS = 10 };

typedef struct {
    Context *context;
    const Source *source;
    const char *at;
} Reader;

static Span here(const Reader *reader)
{
    const Position position = reader->source->base + (Position)(reader->at - reader->source->bytes);
    return (Span){position, position};
}

static void *expect(Reader *reader, const char *what)
{
    diag_error(&reader->context->diags, here(reader), "this is not JSON: expected %s", what);
    return NULL;
}

static void skip_blanks(Reader *reader)
{
    reader->at += strspn(reader->at, " \t\r\n");
}

static bool accept(Reader *reader, char wanted)
{
    skip_blanks(reader);
    const bool is_there = *reader->at == wanted;
    reader->at += is_there;
    return is_there;
}

/* Reads \uXXXX. Gives 0 for anything else. */
static uint32_t read_code_unit(Reader *reader)
{
    char digits[sizeof "FFFF"] = "";
    if (!starts_with(reader->at, "\\u") || strspn(reader->at + 2, "0123456789abcdefABCDEF") < 4)
        return 0;
    memcpy(digits, reader->at + 2, 4);
    reader->at += strlen("\\uFFFF");
    return (uint32_t)strtoul(digits, NULL, 16);
}

static bool is_surrogate(uint32_t unit, uint32_t first)
{
    return unit >> SURROGATE_BITS == first >> SURROGATE_BITS;
}

static bool read_escape(Reader *reader, Text *text)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = reader->at[1] ? strchr(letters, reader->at[1]) : NULL;
    if (letter) {
        text_add_char(text, meanings[letter - letters]);
        reader->at += 2;
        return true;
    }
    uint32_t code = read_code_unit(reader);
    if (is_surrogate(code, HIGH_SURROGATE)) {
        const uint32_t low = read_code_unit(reader);
        if (!is_surrogate(low, LOW_SURROGATE))
            return false;
        code = 0x10000 + ((code - HIGH_SURROGATE) << SURROGATE_BITS) + (low - LOW_SURROGATE);
    }
    utf8_encode(text, code);
    return code && !is_surrogate(code, LOW_SURROGATE);
}

/* From after the opening quote. */
static const char *read_string(Reader *reader)
{
    Text text = text_new(reader->context->arena);
    while (*reader->at != '"') {
        if ((unsigned char)*reader->at < ' ' && *reader->at != '\t')
            return expect(reader, "the end of the string");
        if (*reader->at != '\\')
            text_add_char(&text, *reader->at++);
        else if (!read_escape(reader, &text))
            return expect(reader, "the escape of a character other than NUL");
    }
    reader->at++;
    return text.bytes;
}

static bool skip_scalar(Reader *reader)
{
    const size_t length = strcspn(reader->at, " \t\r\n,]}");
    const char *word = arena_string(reader->context->arena, reader->at, length);
    char *end = NULL;
    const bool is_number =
        length && !word[strspn(word, "0123456789+-.eE")] && (strtod(word, &end), !*end);
    if (!is_number && !is_one_of(word, "true false null"))
        return false;
    reader->at += length;
    return true;
}

static Json *read_value(Reader *reader, int depth);

static Json *read_items(Reader *reader, Json *list, int depth)
{
    const char close = list->kind == JSON_ARRAY ? ']' : '}';
    if (depth == MAX_DEPTH)
        return expect(reader, "less nesting");
    if (accept(reader, close))
        return list;
    do {
        const char *key = NULL;
        if (list->kind == JSON_OBJECT &&
            !(accept(reader, '"') && (key = read_string(reader)) && accept(reader, ':')))
            return expect(reader, "a \"name\" and a colon");
        Json *item = read_value(reader, depth + 1);
        if (!item)
            return NULL;
        item->key = key;
        VEC_PUSH(reader->context->arena, list->items, item);
    } while (accept(reader, ','));
    return accept(reader, close) ? list
                                 : expect(reader, close == ']' ? "',' or ']'" : "',' or '}'");
}

static Json *read_value(Reader *reader, int depth)
{
    skip_blanks(reader);
    Json *value = ARENA_NEW(reader->context->arena, Json);
    value->span = here(reader);
    value->kind = accept(reader, '"')   ? JSON_STRING
                  : accept(reader, '[') ? JSON_ARRAY
                  : accept(reader, '{') ? JSON_OBJECT
                                        : JSON_OTHER;
    if (value->kind == JSON_OTHER)
        return skip_scalar(reader) ? value : expect(reader, "a value");
    if (value->kind != JSON_STRING)
        return read_items(reader, value, depth);
    value->text = read_string(reader);
    return value->text ? value : NULL;
}

const Json *json_read(Context *context, const Source *source)
{
    Reader reader = {context, source, source_bytes(source, source->line_starts.items[0])};
    const Json *value = read_value(&reader, 0);
    skip_blanks(&reader);
    return !value || reader.at == source->bytes + source->size
               ? value
               : expect(&reader, "the end of the file");
}

const Json *json_member(const Json *object, const char *key)
{
    FOR_EACH(const Json *const, item, object->items)
        if ((*item)->key && strcmp((*item)->key, key) == 0)
            return *item;
    return NULL;
}
