/* reader.h - What the parts of the OpenACC parser share while they read one directive. */
#ifndef PARSER_OPENACC_READER_H
#define PARSER_OPENACC_READER_H

#include "parser/openacc/directive.h"
#include "parser/resolve/resolver.h"

typedef struct {
    Resolver *resolver; /* whose scopes say what names mean here */
    Arena *arena;
    Unit unit; /* its tokens are the directive's, from "acc" to a TOKEN_END */
    TokenIndex next;
    int depth;     /* of brackets */
    bool is_named; /* the directive's own name has been read */
    AccDirective *directive;
} AccReader;

/* Parses a NODE_PRAGMA that begins with "acc", and adds it to `Unit.directives`. */
void read_acc_directive(Resolver *resolver, const Node *pragma);

/* Reports a directive that stands where the tree has no place for one, such as in an expression. */
void refuse_unread_directives(const Unit *unit);

static inline const Token *acc_token(const AccReader *r, TokenIndex index)
{
    return &r->unit.input->tokens.items[index];
}

/* The one being read, or NULL before the first. */
static inline AccClause *current_clause(const AccReader *r)
{
    return r->directive->clauses.count ? &VEC_LAST(r->directive->clauses) : NULL;
}

/* "clause 'copy'", or the directive if no clause has begun. */
const char *acc_topic(const AccReader *r);

/* These name the clause that is being read, and give false. */
bool acc_error(const AccReader *r, TokenIndex at, const char *format, ...) PRINTF_LIKE(3, 4);
bool acc_expected(const AccReader *r, TokenIndex at, const char *wanted);

#endif
