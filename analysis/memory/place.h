/* place.h - Where in memory an lvalue lies: a base, and a path of subscripts and fields.
 * `grid[i][j].x` is the object grid, element i, element j, field x. `p->x` is what p points into,
 * element 0, field x. A pointer's value is the place that it points to. Places are immutable. */
#ifndef ANALYSIS_MEMORY_PLACE_H
#define ANALYSIS_MEMORY_PLACE_H

#include "analysis/symbolic/range.h"

typedef enum {
    BASE_UNKNOWN, /* a pointer that changes from one iteration to the next */
    BASE_OBJECT,  /* a declared variable */
    BASE_POINTER, /* whatever a loop-invariant pointer points into */
    BASE_ROWS,    /* the rows of an invariant table of pointers; `pointer` is the table */
    BASE_PRIVATE, /* made anew in each iteration, or a string literal */
} BaseKind;

typedef struct {
    BaseKind kind;
    const Symbol *object;
    const Atom *pointer;
    bool is_hidden; /* only a callee can name the object */
} Base;

struct Place {
    Base base;
    const Place *outer; /* what it is part of; NULL for the whole base */
    int depth;
    const Field *field; /* or else it is an element */
    const Poly *index;  /* NULL if not known */
    const Type *type;   /* NULL for the whole of what a pointer points into */
    bool is_vague;      /* somewhere in the base, after a cast or the like; it has no path */
};

const Place *place_of_object(Arena *arena, const Symbol *object, bool is_hidden);
const Place *place_of_table(Arena *arena, const Atom *table);
const Place *place_of_pointee(Arena *arena, const Atom *pointer);
const Place *place_somewhere(Arena *arena, Base base);
const Place *place_element(Arena *arena, const Place *array, const Poly *index, const Type *type);
const Place *place_field(Arena *arena, const Place *record, const Field *field);

/* Pointer arithmetic: `distance` elements further on. */
const Place *place_moved(Arena *arena, const Place *place, const Poly *distance);

/* With `value` for the atom in each subscript. */
const Place *place_substitute(Arena *arena, const Place *place, const Atom *atom,
                              const Poly *value);

/* The part of the path that has at most `depth` steps. */
const Place *place_prefix(const Place *place, int depth);

/* All of its base. */
const Place *place_whole(Arena *arena, const Place *place);

/* The array of pointers that leads to a base of rows. */
const Place *table_of_rows(Arena *arena, Base rows);

bool base_equal(Base a, Base b);

/* For maps; NULL if the base equals no other. A table and its rows have the same key. */
static inline const void *base_key(Base base)
{
    return base.object ? (const void *)base.object : base.pointer;
}

/* Surely the same bytes, within one iteration. */
bool place_equal(const Place *a, const Place *b);

/* Equal places have equal hashes. */
uintptr_t place_hash(const Place *place);

/* For two places with one base: do they part ways at different fields or constant subscripts? */
bool places_plainly_differ(const Place *a, const Place *b);

/* Different fields of one record. Neighbouring bit-fields are one memory location (C11 3.14), and
 * union members share storage. */
bool fields_are_apart(const Place *a, const Place *b);

/* The variable, if the place is the whole of one that is a number or a pointer; else NULL. */
const Symbol *place_scalar(const Place *place);

/* Is each subscript made of invariants and loop indices alone? */
bool place_follows_indices(const Place *place);

/* Does some subscript mention that loop's index? */
bool place_mentions(const Place *place, const Range *range);

/* The same bytes in every iteration. */
bool place_is_invariant(const Place *place);

static inline bool place_is_element(const Place *place)
{
    return place->outer && !place->field;
}

/* The name of the object or pointer; "?" if it has none. */
const char *base_text(Base base);

/* As C, with subscripts written by `subscript_text`. */
typedef const char *SubscriptWriter(Arena *arena, const Poly *subscript);
const char *place_text(Arena *arena, const Place *place, SubscriptWriter *subscript_text);

#endif
