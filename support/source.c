#include "support/source.h"

#include "support/algorithms/sorted.h"
#include "support/text.h"

#include <string.h>

static void find_lines(Arena *arena, Source *source)
{
    const char *bytes = source->bytes;
    const uint32_t start = starts_with(bytes, "\xEF\xBB\xBF") ? 3 : 0;
    VEC_PUSH(arena, source->line_starts, source->base + start);
    for (uint32_t at = start; at < source->size; at++) {
        at += (uint32_t)strcspn(bytes + at, "\r\n");
        if (bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n'))
            VEC_PUSH(arena, source->line_starts, source->base + at + 1);
    }
}

size_t sources_size(const Sources *sources)
{
    if (!sources->files.count)
        return 0;
    const Source *last = VEC_LAST(sources->files);
    return last->base + last->size;
}

Source *source_add(Sources *sources, const char *path, const char *bytes, size_t size)
{
    Source *source = ARENA_NEW(sources->arena, Source);
    source->path = path;
    source->bytes = bytes;
    source->size = (uint32_t)size;
    source->base = (Position)sources_size(sources) + 1;
    find_lines(sources->arena, source);
    VEC_PUSH(sources->arena, sources->files, source);
    return source;
}

const Source *source_at(const Sources *sources, Position position)
{
    if (!position)
        return NULL;
    size_t low = 0, high = sources->files.count;
    while (high - low > 1) {
        const size_t middle = (low + high) / 2;
        *(sources->files.items[middle]->base <= position ? &low : &high) = middle;
    }
    return sources->files.items[low];
}

unsigned source_line_number(const Source *source, Position position)
{
    const size_t begun = COUNT_KEYS_BELOW(source->line_starts, position + 1);
    return begun ? (unsigned)begun : 1; /* a byte-order mark lies before the first line */
}

Position source_origin(const Sources *sources, Position position)
{
    for (const Source *source; (source = source_at(sources, position)) && source->origins;)
        position = source->origins[position - source->base];
    return position;
}

Location source_locate(const Sources *sources, Position position)
{
    position = source_origin(sources, position);
    const Source *source = source_at(sources, position);
    if (!source)
        return (Location){0};
    const unsigned line = source_line_number(source, position);
    const Position start = source->line_starts.items[line - 1];
    return (Location){source, line, position > start ? position - start + 1 : 1};
}

Span source_line(const Source *source, unsigned number)
{
    Span line = {source->line_starts.items[number - 1], source->base + source->size};
    if (number < source->line_starts.count) {
        line.end = source->line_starts.items[number] - 1;
        if (line.end > line.begin && starts_with(source_bytes(source, line.end - 1), "\r\n"))
            line.end--;
    }
    return line;
}

const char *source_newline(const Source *source, Position position)
{
    unsigned number = source_line_number(source, position);
    if (number == source->line_starts.count && number > 1)
        number--; /* the last line has no end of its own */
    const char *end = source_bytes(source, source_line(source, number).end);
    return starts_with(end, "\r\n") ? "\r\n" : *end == '\r' ? "\r" : "\n";
}
