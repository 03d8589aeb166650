/* outline.h - A file's statements as one array, and where each of its names occurs.
 * A statement comes just before those nested in it, so the `...` of a pattern is a walk along the
 * array. The names let that walk leap over whatever cannot fit. */
#ifndef MATCHER_SEARCH_OUTLINE_H
#define MATCHER_SEARCH_OUTLINE_H

#include "ast/unit.h"

typedef uint32_t PartIndex;

/* A statement, label or definition; or one declarator, since `int a, b;` counts as two parts.
 * Part 0 is the whole file. */
typedef struct {
    const Node *node;
    TokenRange tokens; /* a first declarator has the specifiers, and a last one the semicolon */
    PartIndex parent;
    PartIndex after;      /* the first that is not nested in it */
    PartIndex clause_end; /* the next `case` among its neighbours, or else `list_end` */
    PartIndex list_end;   /* `after` of its last neighbour */
} Part;

typedef VEC(TokenIndex) Occurrences;

typedef struct {
    const Unit *unit;
    VEC(Part) parts;
    Map occurrences; /* by Name */
} Outline;

Outline outline_new(Arena *arena, const Unit *unit);

/* The first part that begins at or after the token; the count of parts if there is none. */
PartIndex outline_part_from(const Outline *outline, TokenIndex token);

/* The last part that begins at or before the token. */
PartIndex outline_part_at(const Outline *outline, TokenIndex token);

/* In order; never NULL. */
const Occurrences *outline_occurrences(const Outline *outline, const Name *name);

/* Is one of them among the tokens? True if `occurrences` is NULL. */
bool occurs_in(const Occurrences *occurrences, TokenRange tokens);

/* The first part from `from` on that holds one of them; `from` if `occurrences` is NULL. */
PartIndex outline_leap(const Outline *outline, const Occurrences *occurrences, PartIndex from);

Span outline_span(const Outline *outline, TokenRange tokens);

/* The parts of a list of statements, also in a pattern. NULL after the last. */
const Node *first_part(const Node *statements);
const Node *next_part(const Node *part);

TokenRange part_tokens(const Node *part);

/* Is it an INIT_DECLARATOR or a FIELD? */
bool is_declarator_part(const Node *node);

/* Labels, declarations, definitions and directives count as statements. */
bool is_statement(const Node *node);

#endif
