/* command.h - `c2omp tune`: a translation whose plan is chosen by measurement. */
#ifndef DRIVER_TUNE_COMMAND_H
#define DRIVER_TUNE_COMMAND_H

#include "driver/program.h"

ExitStatus tune_command(Program *program);

#endif
