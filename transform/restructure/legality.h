/* legality.h - Does a tree keep every ordering of its nest?
 * Each ordering is followed down the loops that its two leaves share. In none may the sink be
 * behind the source. Only the pairs that stay level in one loop need be followed into the next, and
 * those that are left at the end must have the source's leaf first. */
#ifndef TRANSFORM_RESTRUCTURE_LEGALITY_H
#define TRANSFORM_RESTRUCTURE_LEGALITY_H

#include "transform/restructure/tree.h"

/* If it does, each part now has its `live` and `carried` orderings, and its true carriage. */
bool check_tree(Arena *arena, Part *root, const Orderings *orderings);

#endif
