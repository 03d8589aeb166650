/* compilation.h - One call of `c2omp cc` that has C to translate, from probe to object file. */
#ifndef DRIVER_BUILD_CC_COMPILATION_H
#define DRIVER_BUILD_CC_COMPILATION_H

#include "driver/build/cc/compiler.h"
#include "driver/build/invocation.h"

/* `words` build the originals. Gives the compiler's status, or dies of the signal that it died of.
 */
int compile(Program *program, const Compiler *compiler, const Invocation *invocation,
            const StringVec *words);

#endif
