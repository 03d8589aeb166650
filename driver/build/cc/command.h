/* command.h - `c2omp cc`, which a build calls in the place of its compiler.
 * The compiler first gets the command as it was given. That alone decides the diagnostics, the
 * dependency files and whether the build goes on, so none of them can differ from a build without
 * c2omp. If a source was translated, the compiler then runs again in silence, on the translation,
 * and overwrites its output. */
#ifndef DRIVER_BUILD_CC_COMMAND_H
#define DRIVER_BUILD_CC_COMMAND_H

#include "driver/program.h"

/* The status is the compiler's, whatever that is. */
ExitStatus cc_command(Program *program);

#endif
