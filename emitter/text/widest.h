/* widest.h - Lets a block run in the widest vectors that the processor has, whatever the build.
 * templates/simd/widest.c makes a nested function of the block. Such a function would see a
 * variable itself where the code round it sees a thread's copy, so each that it names is an
 * argument. */
#ifndef EMITTER_TEXT_WIDEST_H
#define EMITTER_TEXT_WIDEST_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

typedef struct {
    StringVec arguments; /* at least one */
    StringVec results;   /* variables that have a value before the block, and get another in it */
} Widening;

bool can_hold_widest(const Node *function);

/* Adds the variables that the loop names, but for those that it declares or assigns. False if one
 * cannot be an argument. `is_covered`: the loop lies in a threaded one of the same function. */
bool find_widest_arguments(const Analysis *analysis, const Loop *loop, bool is_covered,
                           StringVec *names);

/* The block must be alone in the one round it. */
void open_widest(Lines *lines, Prologue *prologue, const Widening *widening);
void close_widest(Lines *lines, const Prologue *prologue, const Widening *widening);

#endif
