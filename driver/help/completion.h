/* completion.h - Completion for bash. completion.bash has the logic, and the tables fill in the
 * words. */
#ifndef DRIVER_HELP_COMPLETION_H
#define DRIVER_HELP_COMPLETION_H

#include "support/text.h"

void completion_print(Text *out);

#endif
