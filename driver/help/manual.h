/* manual.h - The manual page. manual.1 has its prose, and the tables fill in the rest, so that it
 * cannot fall behind them. */
#ifndef DRIVER_HELP_MANUAL_H
#define DRIVER_HELP_MANUAL_H

#include "support/text.h"

void manual_print(Text *out);

#endif
