/* meaning.h - What a compiler's flags say about the meaning of the C that it reads. */
#ifndef DRIVER_BUILD_MEANING_H
#define DRIVER_BUILD_MEANING_H

#include "driver/build/invocation.h"
#include "lexer/preprocess.h"

typedef struct {
    PreprocessOptions preprocess;
    bool trusts_types, signed_wraps, asks_for_openacc;
    const char *obstacle; /* why no proof would hold under these flags, or NULL */
} Meaning;

/* Paths are taken from `folder`, unless that is NULL. */
Meaning meaning_of(Arena *arena, const Invocation *invocation, const char *folder);

#endif
