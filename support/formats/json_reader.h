/* json_reader.h - Reads JSON into a tree whose values know where they stand. */
#ifndef SUPPORT_FORMATS_JSON_READER_H
#define SUPPORT_FORMATS_JSON_READER_H

#include "support/context.h"

/* A number, true, false and null are all JSON_OTHER. */
typedef enum { JSON_STRING, JSON_ARRAY, JSON_OBJECT, JSON_OTHER } JsonKind;

typedef struct Json Json;
struct Json {
    JsonKind kind;
    Span span;        /* its first byte */
    const char *key;  /* if it is a member of an object */
    const char *text; /* of a string, which cannot hold a NUL */
    VEC(const Json *) items;
};

/* NULL after an error. */
const Json *json_read(Context *context, const Source *source);

/* NULL if there is none. */
const Json *json_member(const Json *object, const char *key);

#endif
