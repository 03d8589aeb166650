/* sizes.h - The checks of a recipe that concern the sizes of its loops. */
#ifndef TRANSFORM_RESTRUCTURE_SIZES_H
#define TRANSFORM_RESTRUCTURE_SIZES_H

#include "transform/restructure/search.h"

/* A recipe is chosen for large sizes. This asks the model how far each may shrink, alone and with
 * the others, before the nest as it is written would do as well. False if it hardly may. */
bool guard_profit(const Search *search, const Candidate *candidate, Recipe *recipe);

/* Makes sure that each loop runs, and that the new bounds can be computed in int. */
bool guard_bounds(Arena *arena, Recipe *recipe);

#endif
