/* editable.h - Can a loop's text take a directive, and can it be copied? */
#ifndef TRANSFORM_EDITABLE_H
#define TRANSFORM_EDITABLE_H

#include "transform/site.h"

/* Fills in where the site lies and the settings that it needs. Gives the reason why it cannot be
 * changed at all, or NULL. */
const char *locate_site(Analysis *analysis, Site *site);

/* Why a FUNCTION can take no threads or kernels at all, or NULL. */
const char *why_function_is_fixed(const Analysis *analysis, const Node *function);

bool is_macro_word(const Unit *unit, const char *word);
bool uses_counter(const Unit *unit, TokenRange tokens);

/* The bytes from a loop's keyword to its closing parenthesis; false if they cannot be replaced. */
bool locate_header(const Unit *unit, const Loop *loop, Span *header);

/* A counted loop's header on one line, with another start and condition; NULL if a macro is in the
 * way. */
const char *respell_header(const Unit *unit, const Loop *loop, const char *start,
                           TokenKind relation, const char *bound);

/* gcc's OpenMP refuses `for ((i) = 0; ((i) < n); (i)++)`, which is how careful macros write a loop.
 * Respells the header without the parentheses; false if it cannot. */
bool make_header_plain(const Unit *unit, Site *site);

/* Does the second follow the first in one block, in every build? Both must have their bytes. */
bool are_neighbours(const Preprocessed *input, const Site *first, const Site *second);

#endif
