/* command.h - `c2omp calibrate`: times kernels on this machine, and learns a model from that. */
#ifndef DRIVER_CALIBRATE_COMMAND_H
#define DRIVER_CALIBRATE_COMMAND_H

#include "driver/program.h"

ExitStatus calibrate_command(Program *program);

#endif
