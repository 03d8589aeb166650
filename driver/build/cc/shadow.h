/* shadow.h - Makes a translation look to the compiler as its original does.
 * `#include "x.h"` is first sought beside the including file, and no flag says that of one file
 * alone. So the translation gets a folder of its own, with a link to each neighbour of the
 * original, and a flag that writes the original's folder wherever this one would be named. */
#ifndef DRIVER_BUILD_CC_SHADOW_H
#define DRIVER_BUILD_CC_SHADOW_H

#include "driver/build/invocation.h"
#include "driver/program.h"

typedef struct {
    const char *original; /* as the command names it */
    const char *root;     /* a temporary folder that does not exist yet */
    const char *folder;   /* in that, and ending in a slash */
    const char *path;     /* of the translation */
} Shadow;

Shadow shadow_new(Arena *arena, const char *root, const char *original);

/* Makes the folder and writes the translation. False after an error. */
bool shadow_cast(const Shadow *shadow, const Translation *file);

/* Adds the flags that hide it from __FILE__ and debug information. */
void shadow_hide(Arena *arena, const Shadow *shadow, const Invocation *invocation,
                 int clang_version, StringVec *words);

#endif
