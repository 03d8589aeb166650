/* source.h - The bytes of every file read, and positions in them.
 * Files are laid end to end in one space of positions, so a Span names both a file and a range.
 * The bytes are never rewritten. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "support/vec.h"

#include <stdbool.h>
#include <stdint.h>

/* Position 0 is nowhere. */
typedef uint32_t Position;

typedef struct {
    Position begin, end; /* the end is exclusive */
} Span;

typedef struct {
    const char *path;
    const char *bytes; /* followed by a NUL */
    uint32_t size;
    Position base; /* of bytes[0] */
    bool is_system;
    VEC(Position) line_starts; /* the first lies after the byte-order mark, if there is one */
    /* Of text that another file quotes, or that is made from another: where each byte, and the
     * end, came from. */
    const Position *origins;
} Source;

typedef struct {
    Arena *arena;
    VEC(Source *) files;
} Sources;

typedef struct {
    const Source *source;
    unsigned line, column; /* physical, from 1; the column counts bytes */
} Location;

/* Keeps `path` and `bytes`, which must be followed by a NUL. */
Source *source_add(Sources *sources, const char *path, const char *bytes, size_t size);

/* How many positions the files take so far. */
size_t sources_size(const Sources *sources);

const Source *source_at(const Sources *sources, Position position);

/* These two follow `origins` back to a file that the user knows. */
Position source_origin(const Sources *sources, Position position);
Location source_locate(const Sources *sources, Position position);

unsigned source_line_number(const Source *source, Position position);

/* Line `number` without its line end. */
Span source_line(const Source *source, unsigned number);

/* The line end in use near `position`: LF, CR LF or CR. */
const char *source_newline(const Source *source, Position position);

static inline const char *source_bytes(const Source *source, Position position)
{
    return source->bytes + (position - source->base);
}

static inline bool source_contains(const Source *source, Position position)
{
    return position >= source->base && position <= source->base + source->size;
}

static inline size_t span_length(Span span)
{
    return span.end - span.begin;
}

#endif
