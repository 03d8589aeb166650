/* editable.h - Can a loop's text take a directive, and can it be copied? */
#ifndef TRANSFORM_EDITABLE_H
#define TRANSFORM_EDITABLE_H

#include "transform/site.h"

/* Fills in where the site lies and the settings that it needs. Gives the reason why it cannot be
 * changed at all, or NULL. */
const char *locate_site(Analysis *analysis, Site *site);

/* gcc's OpenMP refuses `for ((i) = 0; ((i) < n); (i)++)`, which is how careful macros write a loop.
 * Respells the header without the parentheses; false if it cannot. */
bool make_header_plain(const Unit *unit, Site *site);

#endif
