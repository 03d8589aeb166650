/* stopwatch.h - Builds all plans of a kernel into one program, and times them at many sizes.
 * Compiling costs more than running does, so the sizes are arguments. */
#ifndef DRIVER_CALIBRATE_STOPWATCH_H
#define DRIVER_CALIBRATE_STOPWATCH_H

#include "driver/calibrate/samples.h"
#include "driver/trial/workspace.h"

/* Asks the machine on which trials run for its name, its compiler and its cores. False after an
 * error or an interruption, as is the other. */
bool find_conditions(Workspace *workspace, Conditions *conditions);

/* Adds rows of CSV. There are none if the kernel has no choice of plans. */
bool time_kernel(Workspace *workspace, const Conditions *conditions, Family family, int number,
                 Text *rows);

#endif
