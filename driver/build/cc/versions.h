/* versions.h - The compiler's arguments for the runs that differ from the command as given. */
#ifndef DRIVER_BUILD_CC_VERSIONS_H
#define DRIVER_BUILD_CC_VERSIONS_H

#include "driver/build/cc/attempt.h"

typedef struct {
    Arena *arena;
    const Invocation *invocation;
    const BuildSource *sources;
    size_t count;
    int clang_version;          /* or 0 */
    bool takes_over_openacc;    /* c2omp has read every source, so -fopenacc is dropped */
    const char *openacc_folder; /* holds our <openacc.h>; NULL unless a source has OpenACC */
} Versions;

/* NULL unless the argument is a source that was translated. */
const BuildSource *translation_of(const Versions *versions, const Argument *argument);

/* They ask for no warnings and no dependencies. */
StringVec words_for_translations(const Versions *versions);

/* For the originals, which a compiler with no OpenACC is to check but need not make work. */
StringVec words_without_openacc(const Versions *versions);

#endif
