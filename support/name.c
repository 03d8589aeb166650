#include "support/name.h"

#include "support/text.h"

#include <string.h>

enum { INITIAL_SLOTS = 4096 };

/* FNV-1a. */
static uint32_t hash_bytes(const char *text, size_t length)
{
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash;
}

static const Name **find_slot(const Names *names, const char *text, size_t length, uint32_t hash)
{
    for (size_t at = hash;; at++) {
        const Name **slot = &names->slots[at & (names->capacity - 1)];
        const Name *name = *slot;
        if (!name ||
            (name->hash == hash && name->length == length && memcmp(name->text, text, length) == 0))
            return slot;
    }
}

static void grow(Names *names)
{
    const Names old = *names;
    names->capacity = old.capacity ? 2 * old.capacity : INITIAL_SLOTS;
    names->slots = ARENA_ARRAY(names->arena, const Name *, names->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const Name *name = old.slots[i];
        if (name)
            *find_slot(names, name->text, name->length, name->hash) = name;
    }
}

const Name *intern(Names *names, const char *text, size_t length)
{
    if (2 * names->count >= names->capacity)
        grow(names);
    const uint32_t hash = hash_bytes(text, length);
    const Name **slot = find_slot(names, text, length, hash);
    if (!*slot) {
        Name *name = arena_alloc(names->arena, sizeof *name + length + 1);
        name->id = (uint32_t)names->count++;
        name->hash = hash;
        name->length = (uint32_t)length;
        memcpy(name->text, text, length);
        *slot = name;
    }
    return *slot;
}

const Name *intern_string(Names *names, const char *string)
{
    return intern(names, string, strlen(string));
}

const Name *names_find(const Names *names, const char *string)
{
    const size_t length = strlen(string);
    return names->capacity ? *find_slot(names, string, length, hash_bytes(string, length)) : NULL;
}

bool name_is(const Name *name, const char *string)
{
    return name && strcmp(name->text, string) == 0;
}

bool names_have_prefix(const Names *names, const char *prefix)
{
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i] && starts_with(names->slots[i]->text, prefix))
            return true;
    return false;
}

void name_table_set(Arena *arena, NameTable *table, const Name *name, void *value)
{
    while (table->count <= name->id)
        VEC_PUSH(arena, *table, NULL);
    table->items[name->id] = value;
}
