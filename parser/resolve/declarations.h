/* declarations.h - From declarations to symbols: scope, linkage and storage. */
#ifndef PARSER_RESOLVE_DECLARATIONS_H
#define PARSER_RESOLVE_DECLARATIONS_H

#include "parser/resolve/resolver.h"

void resolve_declaration(Resolver *r, Node *declaration);
void resolve_function(Resolver *r, Node *function);
void resolve_type_name(Resolver *r, Node *type_name);

Symbol *bind_parameter(Resolver *r, const Node *parameter, const Name *name, const Type *type);

/* Its value and final type are left to the caller. */
Symbol *bind_enumerator(Resolver *r, const Node *enumerator, const Node *enumeration);

#endif
