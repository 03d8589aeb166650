/* progress.h - Says at once what a long command would otherwise say at its end.
 * `is_shown` tells whether a line of progress stands on the terminal, and must be cleared first. */
#ifndef DRIVER_TRIAL_PROGRESS_H
#define DRIVER_TRIAL_PROGRESS_H

#include "support/diag.h"

/* Prints the messages so far, and forgets them. */
void flush_messages(Diagnostics *diags, bool *is_shown);

/* On a terminal, each takes the place of the last. Elsewhere each is a line. */
void show_progress(Diagnostics *diags, bool *is_shown, const char *news);

#endif
