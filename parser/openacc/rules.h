/* rules.h - What the standard asks of a directive's clauses beyond their syntax. */
#ifndef PARSER_OPENACC_RULES_H
#define PARSER_OPENACC_RULES_H

#include "parser/openacc/directive.h"

/* False after an error. */
bool check_clauses(Context *context, const AccDirective *directive);

#endif
