/* collection.h - Times one kernel after another, until the budget is spent.
 * The families take turns. Each kernel's rows are added to the file at once, so an interrupted run
 * loses nothing, and the next goes on with the kernels that the file lacks. */
#ifndef DRIVER_CALIBRATE_COLLECTION_H
#define DRIVER_CALIBRATE_COLLECTION_H

#include "driver/calibrate/family.h"
#include "driver/program.h"

/* `deadline` is by seconds_now(). False after an error. An interruption ends the process. */
bool collect_samples(const Program *program, const char *path, const FamilySet *families,
                     double deadline);

#endif
