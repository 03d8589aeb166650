/* directive.h - Writes the #pragma for a loop. */
#ifndef EMITTER_TEXT_DIRECTIVE_H
#define EMITTER_TEXT_DIRECTIVE_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* `test`, unless it is NULL, becomes an `if` clause. */
void write_directive(Lines *lines, Prologue *prologue, const Option *option, const char *test);

/* The same for any construct, such as "for". `last_clause` may be NULL. */
void write_construct(Lines *lines, Prologue *prologue, const Option *option, const char *construct,
                     const char *last_clause);

/* The parts, for a directive of another form. */
void add_sharing_clauses(StringVec *words, Prologue *prologue, const SharedScalars *scalars);
const char *write_schedule(Arena *arena, Schedule schedule);
void write_pragma(Lines *lines, const StringVec *words);

/* Declares the option's private variables again, but for `except`. Each SIMD lane or nested
 * function then has its own, which the compiler keeps in registers. */
void declare_privates_anew(Lines *lines, const Option *option, const Symbol *except);

#endif
