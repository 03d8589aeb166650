/* agreement.h - When do two uses of one metavariable stand for equal code? */
#ifndef MATCHER_SEARCH_AGREEMENT_H
#define MATCHER_SEARCH_AGREEMENT_H

#include "matcher/search/binding.h"
#include "matcher/search/searcher.h"

/* NULL unless it is an expression with a constant value. */
const Constant *binding_constant(Searcher *searcher, const Binding *binding);

/* Equal code; but two variables of one name differ, and a name equals the literal that it holds. */
bool bindings_agree(Searcher *searcher, const Binding *a, const Binding *b);

/* The same for bindings that agree, unless one is a name and the other a literal. */
uint32_t binding_hash(Searcher *searcher, const Binding *binding);

/* Equal but for parentheses and the spelling of literals. */
bool same_code(Searcher *searcher, const Node *a, const Node *b);

/* What an IDENTIFIER means or a NAME_DECLARATOR declares; NULL if that is not known. */
const Symbol *named_symbol(const Node *name);

#endif
