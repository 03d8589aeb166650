/* workspace.h - The scratch folder, in which each variant has a copy of the project to itself. */
#ifndef DRIVER_TRIAL_WORKSPACE_H
#define DRIVER_TRIAL_WORKSPACE_H

#include "driver/trial/variant.h"

typedef struct {
    const Program *program;
    const char *root;     /* NULL until it is made */
    const char *snapshot; /* of the current folder; NULL if no command of the user's needs it */
    int folder_count;
    const char *sanitizing_clang; /* must be set before a sanitized variant is built */
} Workspace;

/* These report their errors, and then give false or NULL. */
bool workspace_open(Workspace *workspace, const Program *program);
const char *workspace_new_folder(Workspace *workspace);

/* Sets the variant's folder, and gives the command that builds it there. */
const char *workspace_lay_out(Workspace *workspace, Variant *variant);

void workspace_discard(Variant *variant);
void workspace_close(const Workspace *workspace);

#endif
