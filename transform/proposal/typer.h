/* typer.h - Gives types to an expression that is not in the file, as if it stood there. */
#ifndef TRANSFORM_PROPOSAL_TYPER_H
#define TRANSFORM_PROPOSAL_TYPER_H

#include "transform/proposal/locator.h"

typedef struct Typer Typer;

Typer *typer_new(const Unit *unit, const Locator *locator);

/* A copy of a pattern, or of code as written, with no tokens, symbols or types. */
Node *detached_copy(Arena *arena, const Node *expression);

/* Types a detached copy. A name means the symbol that it has been given, or else what it means
 * before the token `at`. Gives the first that means nothing there and is no macro, or NULL. */
const Name *type_detached(Typer *typer, Node *expression, TokenIndex at);

#endif
