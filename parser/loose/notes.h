/* notes.h - What the parser notes about each token when it reads loosely.
 * Patterns, and files whose macros are not expanded, are nearly C. The one grammar reads them too,
 * once the adapter is told what the odd tokens stand for. Translation keeps no notes. */
#ifndef PARSER_LOOSE_NOTES_H
#define PARSER_LOOSE_NOTES_H

#include "parser/state.h"

typedef enum {
    ROLE_NONE,
    ROLE_TYPE,      /* size_t, or STACK_OF(X) */
    ROLE_VALUE,     /* a name that is no type, or a ... that is an expression */
    ROLE_SPECIFIER, /* WINAPI, or ALIGNED(16) */
    ROLE_STRING,    /* the PRIu64 of "%" PRIu64 */
    ROLE_TYPED,     /* the $X of (char *$X) */
    ROLE_OPERAND,   /* tokens that were read on their own, such as a type among arguments */
    ROLE_ABSENT,    /* the grammar does not see it */
} Role;

/* A zeroed Reading takes the token at face value. */
typedef struct {
    uint16_t role;    /* a Role */
    uint16_t missing; /* a token of the grammar to supply before this one */
    TokenIndex end;   /* of the tokens that play the role together */
    Node *node;       /* the operand */
} Reading;

/* A directive or an #if arm that is read apart from the tokens around it. */
typedef struct Aside Aside;
struct Aside {
    TokenRange tokens;
    TokenIndex anchor; /* the token that it stood before */
    const Aside *next; /* with the same anchor */
};

struct Note {
    Reading reading;
    TokenIndex partner;   /* of a bracket, or NO_TOKEN */
    TokenIndex enclosing; /* the innermost opening bracket around it, or NO_TOKEN */
    bool is_continued;    /* it starts a line of a #define, after a backslash */
    const Aside *asides;  /* that stood before it */
    Node *block_items;    /* at an opening brace, once they have been read */
};

/* Gives each token a note, with its brackets paired. None pair across a TOKEN_END. */
void begin_notes(Parser *p);

/* The token after a name and its parenthesized arguments, if it has any. */
TokenIndex after_invocation(const Parser *p, TokenIndex name);

/* The name of the invocation that ends just before `end`, or NO_TOKEN. */
TokenIndex invocation_before(const Parser *p, TokenIndex end);

/* TOKEN_NONE outside all brackets. */
TokenKind enclosing_kind(const Parser *p, TokenIndex index);

/* As the author sees it: also after a backslash in a #define. */
bool starts_line_at(const Parser *p, TokenIndex index);
bool follows_space_at(const Parser *p, TokenIndex index);
bool is_metavariable_at(const Parser *p, TokenIndex index);

/* Is it spelled as macros are: API, Py_DEPRECATED or __api? */
bool is_macro_like_at(const Parser *p, TokenIndex index);

#endif
