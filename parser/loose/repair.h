/* repair.h - Runs the grammar and, where it fails, looks for another reading of the tokens.
 * The likeliest repairs are tried first, and the first that takes the grammar past the failure is
 * kept. This is a plain form of the method of Burke and Fisher, "A practical method for LR and LL
 * syntactic error diagnosis and recovery". A pattern gets only the repairs that cannot hide a slip.
 */
#ifndef PARSER_LOOSE_REPAIR_H
#define PARSER_LOOSE_REPAIR_H

#include "parser/state.h"

/* Like run_grammar(), for what begins as a statement does. A failure declares no names. */
Node *run_once(Parser *p, int start, TokenRange tokens);

/* The same, with repairs. After a failure, p->failure is the furthest that was reached. */
Node *run_with_repairs(Parser *p, int start, TokenRange tokens);

#endif
