/* folder.h - The files in a folder and below it. */
#ifndef SUPPORT_SYSTEM_FOLDER_H
#define SUPPORT_SYSTEM_FOLDER_H

#include "support/context.h"

bool is_folder(const char *path);

/* Adds, in order, the paths of the regular files whose names end in one of the space-separated
 * `extensions`, such as ".c .h". Names that start with a dot and links to folders are passed over.
 * False after an error. */
bool folder_list(Context *context, const char *folder, const char *extensions, StringVec *paths);

#endif
