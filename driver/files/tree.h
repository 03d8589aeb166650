/* tree.h - Copies and removes folders with all that is in them. */
#ifndef DRIVER_FILES_TREE_H
#define DRIVER_FILES_TREE_H

#include "support/context.h"

/* Makes `to`. Links are followed, so nothing done to the copy can reach the original. Times and
 * modes are kept, for make. Left out are the folders of version control, the folder `shunned` if it
 * is not NULL, and what is unreadable or no regular file. False after an error. */
bool tree_copy(Context *context, const char *from, const char *to, const char *shunned);

/* Links are not followed. */
void tree_remove(const char *path);

#endif
