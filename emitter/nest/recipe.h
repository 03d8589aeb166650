/* recipe.h - Writes a restructured nest. */
#ifndef EMITTER_NEST_RECIPE_H
#define EMITTER_NEST_RECIPE_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* At the start of a block. Without `uses_threads` it has none; `team_test` may be NULL.
 * `is_covered`: it lies in a threaded loop of the same function. */
void write_recipe(Lines *lines, Prologue *prologue, const Recipe *recipe, bool uses_threads,
                  bool is_covered, const char *team_test);

/* Adds what must be checked beyond the recipe's guard. */
void add_recipe_checks(StringVec *checks, const Prologue *prologue, const Recipe *recipe);

#endif
