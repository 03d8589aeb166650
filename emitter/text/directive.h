/* directive.h - Writes the #pragma for a loop. */
#ifndef EMITTER_TEXT_DIRECTIVE_H
#define EMITTER_TEXT_DIRECTIVE_H

#include "emitter/text/lines.h"
#include "emitter/text/prologue.h"

/* With `tests_work`, the option's threshold becomes an `if` clause. */
void write_directive(Lines *lines, Prologue *prologue, const Loop *loop, const Option *option,
                     bool tests_work);

#endif
