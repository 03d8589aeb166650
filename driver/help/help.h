/* help.h - What --help prints, from the tables of commands and options. */
#ifndef DRIVER_HELP_HELP_H
#define DRIVER_HELP_HELP_H

#include "driver/command.h"

void help_print(Text *out, const Command *command);

#endif
