/* rules.h - The rules that `c2omp match` is asked to apply. */
#ifndef DRIVER_MATCH_RULES_H
#define DRIVER_MATCH_RULES_H

#include "driver/program.h"

/* Fills the catalogue from --rules and -e. The built-in rules are taken only if neither is given,
 * or for --list. False after an error. */
bool load_rules(Program *program);

#endif
