/* translate.h - The command that translates files, from its options to its output. */
#ifndef DRIVER_TRANSLATE_H
#define DRIVER_TRANSLATE_H

#include "driver/program.h"

/* Messages, and the remarks of --explain, are left in the context's diagnostics. */
ExitStatus translate(Program *program);

#endif
