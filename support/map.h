/* map.h - A hash table from pointers to pointers.
 * It cannot be walked, since an order that depends on addresses would differ from run to run. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include "support/arena.h"

typedef struct MapEntry MapEntry;

/* A zeroed Map is empty. */
typedef struct {
    MapEntry *entries;
    size_t count, capacity;
} Map;

/* NULL if the key is absent. */
void *map_get(const Map *map, const void *key);

void map_set(Arena *arena, Map *map, const void *key, const void *value);

#endif
