/* launcher.h - Has jobs performed, all at once, here or through the user's --launcher. */
#ifndef DRIVER_TRIAL_LAUNCHER_H
#define DRIVER_TRIAL_LAUNCHER_H

#include "driver/program.h"
#include "driver/trial/job.h"

/* False after an error or an interruption. Some of the jobs may be done all the same. */
bool launch_jobs(const Program *program, Job *jobs, size_t count);

/* The command that a launched c2omp runs. */
ExitStatus perform_launched_job(const Program *program);

/* The last lines of a file, each indented and after a line end. */
const char *log_excerpt(Arena *arena, const char *path);

#endif
