/* command.h - `c2omp verify`: does the translation behave as the original does, and how fast? */
#ifndef DRIVER_VERIFY_COMMAND_H
#define DRIVER_VERIFY_COMMAND_H

#include "driver/program.h"

ExitStatus verify_command(Program *program);

#endif
