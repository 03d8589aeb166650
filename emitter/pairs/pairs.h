/* pairs.h - Writes the function that stands in for a loop over partners, and its call.
 * templates/computations/partners.c is its frame. */
#ifndef EMITTER_PAIRS_PAIRS_H
#define EMITTER_PAIRS_PAIRS_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

void add_pairs_checks(StringVec *checks, Prologue *prologue, const Pairs *pairs);
void write_pairs(Lines *lines, Prologue *prologue, const Site *site, const Pairs *pairs);

#endif
