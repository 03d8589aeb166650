/* place.h - Where in a YAML file something was written. */
#ifndef MATCHER_YAML_PLACE_H
#define MATCHER_YAML_PLACE_H

#include "matcher/rules/yaml/tree.h"

/* libyaml counts lines and characters from 0, and knows more kinds of line end than C does. */
typedef struct {
    const Source *source;
    size_t line, column;
    Position at;
} YamlCursor;

/* At the start, after the byte-order mark if there is one. */
YamlCursor yaml_cursor(const Source *source);

/* Takes time in proportion to the distance, if it goes forwards. */
Position yaml_seek(YamlCursor *cursor, size_t line, size_t column);

/* The place of each byte of a node's text, and then of its end. The text is not what was written:
 * quotes, escapes and indentation are gone, and lines may be joined. */
const Position *yaml_origins(Arena *arena, const YamlNode *node);

#endif
