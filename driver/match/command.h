/* command.h - `c2omp match`, from its options to its output. */
#ifndef DRIVER_MATCH_COMMAND_H
#define DRIVER_MATCH_COMMAND_H

#include "driver/program.h"

ExitStatus match_command(Program *program);

#endif
