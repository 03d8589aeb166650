/* attempt.h - Translates sources for `c2omp cc` in a child process, so that nothing which happens
 * there, not even a crash, can stop the build. */
#ifndef DRIVER_BUILD_CC_ATTEMPT_H
#define DRIVER_BUILD_CC_ATTEMPT_H

#include "driver/build/cc/child.h"
#include "driver/build/cc/shadow.h"
#include "driver/build/meaning.h"

typedef enum {
    FATE_TRANSLATED,
    FATE_UNCHANGED, /* c2omp found nothing to do */
    FATE_AS_IT_IS,  /* it could not look */
} Fate;

typedef struct {
    const Argument *argument;
    Shadow shadow;
    Fate fate;
    const char *reason; /* why it is compiled as it is */
} BuildSource;

typedef struct {
    Program *program;
    const Meaning *meaning;
    Watch *watch;
    size_t linked_files;  /* in the whole program, libraries aside; SIZE_MAX if that is not known */
    const char *input;    /* the file that holds standard input, or NULL */
    const char *messages; /* a temporary file */
    const char *openacc_header; /* gets our <openacc.h>, but only if a source has OpenACC */
} Attempt;

/* Translates the sources as one program, and settles the fate of each. Warnings and remarks are
 * added to the program's. False, after an error, if c2omp's own options are at fault. */
bool attempt_translation(const Attempt *attempt, BuildSource *sources, size_t count);

/* The first error among a compiler's messages, or ours, without that word. */
const char *first_error(Arena *arena, const char *messages);

#endif
