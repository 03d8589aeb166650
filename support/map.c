#include "support/map.h"

#include <stdint.h>

struct MapEntry {
    const void *key, *value;
};

static MapEntry *find_entry(const Map *map, const void *key)
{
    /* Fibonacci hashing: the multiplication spreads out addresses that differ in few bits. */
    for (size_t at = (size_t)((uint64_t)(uintptr_t)key * 0x9E3779B97F4A7C15U >> 32);; at++) {
        MapEntry *entry = &map->entries[at & (map->capacity - 1)];
        if (!entry->key || entry->key == key)
            return entry;
    }
}

void *map_get(const Map *map, const void *key)
{
    return map->count ? (void *)find_entry(map, key)->value : NULL;
}

void map_set(Arena *arena, Map *map, const void *key, const void *value)
{
    if (2 * map->count >= map->capacity) {
        const Map old = *map;
        map->capacity = old.capacity ? 2 * old.capacity : 8;
        map->entries = ARENA_ARRAY(arena, MapEntry, map->capacity);
        for (size_t i = 0; i < old.capacity; i++)
            if (old.entries[i].key)
                *find_entry(map, old.entries[i].key) = old.entries[i];
    }
    MapEntry *entry = find_entry(map, key);
    map->count += !entry->key;
    *entry = (MapEntry){key, value};
}
