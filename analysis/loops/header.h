/* header.h - Is a loop counted?
 * It is if one integer variable, changed only by the third clause of a `for`, is compared with a
 * bound. Whether the bound and the step stay the same is a question for the loop's body. */
#ifndef ANALYSIS_LOOPS_HEADER_H
#define ANALYSIS_LOOPS_HEADER_H

#include "analysis/loops/loop.h"

/* NULL if it is; else the reason, and the header is left zeroed. */
const char *read_header(const Analysis *analysis, const Node *loop, Header *header);

#endif
