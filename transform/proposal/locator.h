/* locator.h - From bytes of the main file to the nodes that they were compiled into.
 * A search reads the file as written, with no macros expanded, so bytes are all that its findings
 * have in common with the tree that analysis knows. */
#ifndef TRANSFORM_PROPOSAL_LOCATOR_H
#define TRANSFORM_PROPOSAL_LOCATOR_H

#include "ast/unit.h"

typedef struct Locator Locator;

/* One node, or neighbouring items of a block. */
typedef struct {
    const Node *first, *last;
} Stretch;

#define FOR_EACH_IN_STRETCH(item, stretch) \
    for (const Node *item = (stretch).first; item != (stretch).last->next; item = item->next)

static inline TokenRange stretch_tokens(Stretch stretch)
{
    return (TokenRange){stretch.first->tokens.begin, stretch.last->tokens.end};
}

Locator *locator_new(const Unit *unit);

/* Those that come from any of the bytes. If there are none, the range is empty, and lies where
 * they would. */
TokenRange tokens_from_bytes(const Locator *locator, Span bytes);

/* The same, but for bytes, which must not begin or end inside the invocation of a macro. */
Stretch stretch_of_bytes(const Locator *locator, Span bytes);

/* What the name means just before the token; NULL if it is not declared there. */
Symbol *visible_symbol(const Locator *locator, const Name *name, TokenIndex at);

/* The node itself if it is of that kind, or else the nearest such ancestor, or NULL. */
const Node *enclosing(const Node *node, NodeKind kind);

#endif
