/* embedded.h - Files that the build copies into the program, so that it needs none at run time. */
#ifndef SUPPORT_EMBEDDED_H
#define SUPPORT_EMBEDDED_H

typedef struct {
    const char *path; /* from the top of the source tree */
    const char *text;
} EmbeddedFile;

/* Written by build-aux/embed.sh. The last entry has no path. */
extern const EmbeddedFile embedded_files[];

/* NULL if there is no such file. */
const char *embedded_text(const char *path);

#endif
