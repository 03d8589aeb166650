/* child.h - Children that stand in for us, as a compiler does for its wrapper.
 * Unlike those of trial/process.h they keep our process group, terminal and descriptors, among
 * them make's job server. A signal that would end us is passed on to the child, and is kept for
 * ourselves until we have tidied up. */
#ifndef DRIVER_BUILD_CC_CHILD_H
#define DRIVER_BUILD_CC_CHILD_H

#include <signal.h>
#include <stdbool.h>

/* The paths of files to use instead of our own streams; each may be NULL. */
typedef struct {
    const char *in, *out, *err;
} Streams;

typedef struct {
    int status;
    int signal; /* that killed it, or 0 */
} Ending;

typedef struct {
    sigset_t held, old_mask;
    int interruption; /* the signal that came, or 0 */
} Watch;

enum { STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 }; /* as a shell gives them */

Watch watch_begin(void);

/* Runs `work` in a child, which exits with the result. After an interruption nothing is run. */
Ending watch_run(Watch *watch, Streams streams, int (*work)(void *closure), void *closure);

/* Dies of the interruption, or else of what killed the child. Otherwise gives its status. */
int watch_end(const Watch *watch, Ending ending);

static inline bool has_succeeded(Ending ending)
{
    return !ending.status && !ending.signal;
}

#endif
