/* unit.h - A parsed file, and the way back from its nodes to its bytes. */
#ifndef AST_UNIT_H
#define AST_UNIT_H

#include "ast/node.h"
#include "lexer/preprocess.h"

typedef struct AccDirective AccDirective;

typedef struct {
    Context *context;
    const Preprocessed *input;
    Node *root;
    bool is_as_written;    /* it comes from parse_as_written() */
    VEC(Symbol *) symbols; /* by id */
    bool reads_openacc;    /* set it before resolve(), to have that fill `directives` */
    Map directives;        /* from the token of a pragma to its AccDirective */
} Unit;

/* Where a node is, for messages; inside a macro, the whole invocation. */
Span unit_span(const Unit *unit, const Node *node);

/* Is it in the file's own text, rather than in a header? */
bool is_own_text(const Unit *unit, const Node *node);
bool is_own_token(const Unit *unit, TokenIndex index);

/* The bytes of the main file that stand for exactly these tokens, so that they may be copied or
 * replaced. Fails if they lie in a header, or begin or end in the middle of a macro's expansion. */
bool unit_editable(const Unit *unit, TokenRange tokens, Span *bytes);

/* The place in the main file just before a token. Fails in the same way. */
bool unit_editable_start(const Unit *unit, TokenIndex token, Position *position);

/* The named constant that the node is a whole use of, or NULL. */
const NamedConstant *unit_named_constant(const Unit *unit, const Node *node);

/* Does the node hold a name that our own locals might hide? */
bool unit_uses_our_names(const Unit *unit, const Node *node);

/* A basic type, or a typedef at file scope, with any stars after it; else the unknown type. */
const Type *unit_type_named(const Unit *unit, const char *name);

#endif
