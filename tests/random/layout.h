/* layout.h - Breaks a derived program into lines, and writes its instrumented twin.
 * The grammar marks what a trace cannot see for itself: WATCH(x) for a local variable, and SUM(x),
 * MAX(x) and the like for the accumulator in a true reduction. The original loses the marks. The
 * twin keeps them, and its loops get the macros of runtime/twin.h. The two agree line for line. */
#ifndef TESTS_RANDOM_LAYOUT_H
#define TESTS_RANDOM_LAYOUT_H

#include "support/text.h"

void lay_out(Text *out, const char *program, bool is_twin);

#endif
