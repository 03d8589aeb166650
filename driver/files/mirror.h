/* mirror.h - Where --out-dir puts each file.
 * The tree below one folder, the root, is repeated below the output folder. The root is the current
 * folder if that holds every file, and else the deepest folder that does. So the files keep their
 * places relative to each other, and none lands outside the output folder. */
#ifndef DRIVER_FILES_MIRROR_H
#define DRIVER_FILES_MIRROR_H

#include "support/text.h"
#include "support/vec.h"

/* One path for each of `files`, of which there must be at least one. */
StringVec mirror_paths(Arena *arena, const char *folder, const StringVec *files);

#endif
