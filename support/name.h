/* name.h - Interned spellings: equal text, equal pointer. */
#ifndef SUPPORT_NAME_H
#define SUPPORT_NAME_H

#include "support/vec.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    uint32_t id; /* counts from 0, so tables of facts about names are plain arrays */
    uint32_t hash;
    uint32_t length;
    char text[];
} Name;

typedef VEC(const Name *) NameVec;

typedef struct {
    Arena *arena;
    const Name **slots;
    size_t count, capacity;
} Names;

const Name *intern(Names *names, const char *text, size_t length);
const Name *intern_string(Names *names, const char *string);

/* NULL if the spelling has not been seen. */
const Name *names_find(const Names *names, const char *string);

bool name_is(const Name *name, const char *string);

/* Does any spelling seen so far begin with `prefix`? */
bool names_have_prefix(const Names *names, const char *prefix);

/* One pointer per name, NULL at first. A zeroed table is empty. */
typedef VEC(void *) NameTable;

void name_table_set(Arena *arena, NameTable *table, const Name *name, void *value);

static inline void *name_table_get(const NameTable *table, const Name *name)
{
    return name->id < table->count ? table->items[name->id] : NULL;
}

#endif
