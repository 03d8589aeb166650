/* targets.h - What is done with one input of each kind, and what must then hold.
 * An input may be refused, with a message. A target aborts if c2omp breaks a promise. */
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "support/text.h"

typedef struct Target Target;

/* Says so and exits if there is none. */
const Target *target_named(const char *name);

/* What marks the lines that most deserve to be changed, or NULL. */
const char *target_focus(const Target *target);

/* disk.h describes the input. Gives c2omp's messages. */
Text target_run(const Target *target, Arena *arena, const char *input, size_t size);

#endif
