/* unbound.h - Refuses a rule that uses a metavariable which none of its patterns can bind.
 * A condition on one would never hold, so the rule would find nothing and not say why. */
#ifndef MATCHER_UNBOUND_H
#define MATCHER_UNBOUND_H

#include "matcher/catalogue.h"

/* Checks the conditions, the focus and the fix. False after an error. */
bool check_metavariables(Context *context, const CompiledRule *entry);

#endif
