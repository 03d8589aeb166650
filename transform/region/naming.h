/* naming.h - Can the user's text be made to mean a thread's copy of some memory?
 * Each function that gives a string gives the reason why not, or NULL. */
#ifndef TRANSFORM_REGION_NAMING_H
#define TRANSFORM_REGION_NAMING_H

#include "transform/region/region.h"

/* The copied variable as the loop's function knows it; NULL if it cannot be named there. */
const Symbol *variable_at_loop(const Analysis *analysis, const Loop *loop, const Copy *copy);

/* The variable that each mention in the loop's own text is; else NULL. */
const Symbol *only_variable_mentioned(const Loop *loop, const Copy *copy);

/* Would a pointer of the same name do as well as this array or pointer, throughout `scope`? */
bool can_shadow(const Unit *unit, const Node *scope, const Symbol *variable);

/* The plainest way to redirect a whole variable. */
Naming naming_within(const Unit *unit, const Node *scope, const Symbol *variable);

/* Fills `storage->replaced` with the mentions in the loop's own text. */
const char *replace_mentions(const Unit *unit, const Loop *loop, HousedCopy *storage);

/* Fills `storage->redirects`, one for each callee that mentions the copy. */
const char *find_redirects(Arena *arena, HousedCopy *storage);

#endif
