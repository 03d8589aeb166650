/* process.h - Child processes that cannot outlive c2omp.
 * Each child runs in a process group of its own, led by a guardian that only waits on a pipe from
 * us. However we die, the pipe closes, and the guardian kills its group.
 * Ctrl-C is never handled: it is kept pending, where anyone can see it, until we have tidied up. */
#ifndef DRIVER_TRIAL_PROCESS_H
#define DRIVER_TRIAL_PROCESS_H

#include "support/text.h"

#include <sys/resource.h>
#include <sys/types.h>

typedef struct {
    const char *command; /* for /bin/sh; its standard input is empty */
    const char *folder, *out, *err;
    rlim_t stack_bytes; /* the user's limit, which c2omp has raised for itself */
} Launch;

typedef struct {
    pid_t child, guardian;
    int lifeline;
    double started;
    bool has_ended;
    int status; /* as a shell gives it: 128 plus the signal, if one killed it */
    double seconds;
} Process;

/* From a fixed point in the past. */
double seconds_now(void);

/* The cores that this process may run on. */
int count_cores(void);

/* Holds back SIGINT, SIGTERM and SIGHUP. It must be called before any process is started. */
void hold_interruptions(void);
bool is_interrupted(void);

/* If one has come, this is the end of us. */
void release_interruptions(void);

/* Gives 0 or an errno value. */
int process_start(Process *process, const Launch *launch);

bool process_has_ended(Process *process);

/* Returns early if any child ends, or at an interruption. */
void wait_for_news(double seconds);

void sleep_for(double seconds);

/* To all of its group. */
void process_signal(const Process *process, int signal);

/* Kills what is left of its group. Every process that was started needs this. */
void process_finish(Process *process);

/* Programs such as timeout(1) leave their group. On Linux, after the first call our descendants
 * become our children when they are orphaned; the second kills every child that we have. */
void adopt_orphans(void);
void kill_orphans(void);

/* The text as one word of a shell command. */
const char *shell_word(Arena *arena, const char *text);

/* The absolute path of a program in PATH, or NULL. */
const char *find_program(Arena *arena, const char *name);

#endif
