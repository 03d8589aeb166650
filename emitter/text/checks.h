/* checks.h - Writes the tests that choose between the new version of a loop and the original. */
#ifndef EMITTER_TEXT_CHECKS_H
#define EMITTER_TEXT_CHECKS_H

#include "emitter/prologue/prologue.h"

/* Operands for &&, in an order that is safe, with the cheap tests first. `guard` is what remains of
 * the option's. */
StringVec write_checks(Prologue *prologue, const Guard *guard, const Option *option);

/* A value of the type in emitter/templates/checks/rows.c. */
const char *write_rows(Prologue *prologue, Footprint footprint);

const char *write_range_check(Prologue *prologue, const char *integer, int64_t least,
                              int64_t greatest);

/* With -DREAL=double, no #if can tell that a later build says float. Where that may happen, adds a
 * check that the elements have the size of the type that a helper was written for. */
void add_size_check(StringVec *checks, const Unit *unit, Footprint footprint, const Type *element);

#endif
