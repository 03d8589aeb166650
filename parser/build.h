/* build.h - The constructors that the grammar's actions call.
 * Besides making nodes, they keep the scopes in step with the tokens. */
#ifndef PARSER_BUILD_H
#define PARSER_BUILD_H

#include "parser/state.h"

typedef struct {
    Node *nodes[MAX_KIDS];
} Kids;

typedef struct {
    Node *first, *last;
} NodeList;

/* Both take NULL for no item. */
NodeList list_of(Node *item);
NodeList append(NodeList list, Node *item);

Node *build(Parser *p, NodeKind kind, TokenRange tokens, Kids kids);

/* Gives the node the operator, keyword or name of the first token of `key`. */
Node *with_token(Parser *p, Node *node, TokenRange key);

Node *with_tokens(Node *node, TokenRange tokens);

/* Names a RECORD or ENUM. `tag` may be empty. */
Node *with_tag(Parser *p, Node *node, TokenRange tag);

Node *build_leaf(Parser *p, NodeKind kind, TokenRange token);
Node *build_keyword(Parser *p, TokenRange token);
Node *build_ellipsis(Parser *p, TokenRange tokens);
NodeList build_keywords(Parser *p, TokenRange tokens);
NodeList append_specifier(Parser *p, NodeList untyped, Node *specifier);

/* Items of a file, block or struct. Pragmas, which the grammar does not see, come back here. */

NodeList begin_items(Parser *p, TokenRange here, Place place);
NodeList append_item(Parser *p, NodeList items, Node *item, Place place);

/* Adds the pragmas that stand just before a token. */
NodeList append_pragmas(Parser *p, NodeList items, TokenIndex token);
Node *with_pragmas(Parser *p, Node *substatement);

Node *build_braced(Parser *p, NodeKind kind, TokenRange tokens, NodeList items);
Node *build_block(Parser *p, TokenRange tokens, ScopeMark scope, NodeList items);
Node *close_scope(Parser *p, ScopeMark scope, Node *statement);

/* A struct whose last member lacks its semicolon, which compilers forgive. */
Node *build_unended_body(Parser *p, TokenRange tokens, NodeList members, Node *last);

/* Declarators. */

typedef struct {
    NodeList forward, list;
    ScopeMark scope;
} Parameters;

Node *build_name(Parser *p, TokenRange name);
Node *build_group(Parser *p, TokenRange tokens, Node *attributes, Node *inner);

/* Completes an array or function declarator, trailing attributes or the width of a FIELD. */
Node *with_inner(Parser *p, Node *suffix, Node *inner);

/* Puts attributes, if there are any, before a declarator or a FIELD. */
Node *with_attributes(Parser *p, Node *attributes, Node *declarator);

Parameters begin_parameters(const Parser *p);
Parameters append_parameter(Parser *p, Parameters parameters, Node *parameter);
Parameters as_forward(Parameters parameters);
Node *build_prototype(Parser *p, TokenRange tokens, Parameters parameters);
Node *build_old_suffix(Parser *p, TokenRange tokens, NodeList names);

/* Declarations. */

/* One that is under way. It may yet turn out to be a function definition. */
typedef struct {
    NodeList specifiers, finished;
    Node *declarator;
    bool is_typedef;
    ScopeMark body_scope;
} Declaring;

Declaring *begin_declaration(Parser *p, NodeList specifiers, Node *declarator);
Declaring *continue_declaration(Parser *p, Declaring *declaring, Node *attributes,
                                Node *declarator);
Declaring *finish_declarator(Parser *p, TokenRange so_far, Declaring *declaring,
                             NodeList attributes, Node *initializer);
NodeList build_asm_label(Parser *p, TokenRange keyword, Node *string, TokenRange closing,
                         Node *attributes);
Node *build_declaration(Parser *p, TokenRange tokens, const Declaring *declaring);
Node *declare_enumerator(Parser *p, Node *enumerator);

/* NULL, with the failure set, if this can only be a declaration that lacks its semicolon. */
Declaring *begin_function(Parser *p, Declaring *head);
Node *build_function(Parser *p, TokenRange tokens, const Declaring *head, NodeList old_parameters,
                     Node *body);

#endif
