/* warnings.h - Which warnings might a loop already draw under -Wall -Wextra?
 * A second copy of the loop would draw each of them again, so they are turned off round the copy.
 * Guessing one too many costs only a line. */
#ifndef EMITTER_TEXT_WARNINGS_H
#define EMITTER_TEXT_WARNINGS_H

#include "emitter/text/lines.h"

/* Options that both gcc and clang know, such as "-Wsign-compare". */
StringVec likely_warnings(const Unit *unit, const Node *loop, Span bytes);

/* The same for one of several loops: adds those that the list lacks. */
void add_likely_warnings(StringVec *warnings, const Unit *unit, const Node *loop, Span bytes);

/* The pragmas before and after the copy. */
void silence_warnings(Lines *lines, const StringVec *warnings);
void restore_warnings(Lines *lines, const StringVec *warnings);

#endif
