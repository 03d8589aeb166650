/* consent.h - Which proposals does the user accept?
 * Those of the rules named by --accept, and those that get a yes under --ask. Questions go to the
 * terminal itself, since standard input may be the program and standard output its translation. */
#ifndef DRIVER_CONSENT_H
#define DRIVER_CONSENT_H

#include "driver/program.h"

/* False after an error: --accept names something that is no kernel rule. */
bool check_accepted_rules(const Program *program);

/* It is an error to have a question and no terminal. */
void seek_consent(const Program *program);

#endif
