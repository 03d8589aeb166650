/* project.h - Turns -p into the files of a run, each with the flags that it is read with.
 * A file whose flags no proof could hold for is neither translated nor read. To the others its
 * functions are then unseen code, which is always safe. */
#ifndef DRIVER_BUILD_PROJECT_H
#define DRIVER_BUILD_PROJECT_H

#include "driver/program.h"

/* Fills in the program's lists of files and its flags. False after an error. */
bool project_load(Program *program);

/* The file's own flags, or those of the command line if it has none. */
const PreprocessOptions *flags_of_file(const Program *program, const char *path);

#endif
