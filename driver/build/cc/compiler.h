/* compiler.h - The real compiler behind `c2omp cc`.
 * It may be a script that calls `c2omp cc` in its turn. So the environment lists the programs that
 * have been called on the way here, and the search in PATH passes over them. */
#ifndef DRIVER_BUILD_CC_COMPILER_H
#define DRIVER_BUILD_CC_COMPILER_H

#include "driver/build/cc/child.h"
#include "driver/program.h"

typedef struct {
    Arena *arena;
    StringVec command; /* its path, then the other words of --cc that are no flags */
    StringVec flags;   /* the rest of --cc */
    bool is_nested;    /* another `c2omp cc` has called us, and has done all the work */
    rlim_t stack_bytes;
} Compiler;

/* False after an error. */
bool compiler_find(const Program *program, Compiler *compiler);

/* Replaces this process by the compiler; gives a status if it cannot. */
int compiler_become(const Compiler *compiler, const StringVec *words);

typedef enum {
    RUN_FOR_USER,
    RUN_FOR_US, /* in English, and with no dependencies written where the environment asks */
} RunPurpose;

Ending compiler_run(const Compiler *compiler, Watch *watch, const StringVec *words, Streams streams,
                    RunPurpose purpose);

#endif
