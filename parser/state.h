/* state.h - What the parts of the parser share, and the questions that they all ask of tokens. */
#ifndef PARSER_STATE_H
#define PARSER_STATE_H

#include "ast/unit.h"
#include "parser/scope.h"

#define NO_TOKEN UINT32_MAX

/* What can begin at some token. It helps to guess the meaning of an undeclared name. */
typedef enum {
    PLACE_OTHER,
    PLACE_STATEMENT, /* or a declaration */
    PLACE_DECLARATION,
    PLACE_PARAMETER,
    PLACE_TYPE_NAME,
} Place;

/* Where one run of the grammar is in its tokens. */
typedef struct {
    TokenIndex begin, next, end;
    TokenIndex previous; /* the last one delivered, or NO_TOKEN */
    int start;           /* the grammar's first token, until it has been delivered */
    TokenRange name;     /* the tokens of the last NAME */
    int owed_class;      /* after a NAME: TYPE, VARIABLE, or NAME if that is still to be decided */
    TokenIndex supplied_before; /* the last that had its chance of a token to go before it */
    bool may_omit_specifiers;

    /* Of use only in loose reading. */
    int last_token; /* of the grammar, TYPE and VARIABLE aside */
    int open_deep_expressions;
    bool is_in_case; /* between `case` and its colon */
} Cursor;

typedef struct {
    TokenIndex at;
    const char *expected;   /* NULL if we cannot say */
    TokenIndex likely_type; /* the last undeclared name that stood where a type would */
} Failure;

typedef struct Note Note;

typedef struct {
    Context *context;
    Arena *arena;
    const Preprocessed *input;
    bool is_pattern;

    NameTable keywords;
    Scopes scopes; /* of ordinary identifiers; all that matters is which are typedefs */
    ScopeMark file_scope;
    NameTable guessed_types;

    Cursor cursor;
    int nested_runs; /* for the arguments of attributes */
    TokenIndex place_at;
    Place place;

    Node *result;
    Failure failure;
    const Name *last_soft_word; /* which a second try could read as an ordinary name */
    TokenIndex last_likely_type;
    bool is_too_deep; /* and the error has been reported */

    /* Only in loose reading: see loose/notes.h. */
    Note *notes;          /* by token */
    int64_t repair_steps; /* how many tokens may still be read again, in search of repairs */
    int item_levels;
    bool is_in_block;
} Parser;

Parser parser_new(Context *context, const Preprocessed *input);
Unit *unit_new(const Parser *p, Node *root);

/* The index of the last TOKEN_END. */
TokenIndex end_of_input(const Parser *p);

/* May an undeclared name be a type or a macro? */
static inline bool guesses_names(const Parser *p)
{
    return p->notes || p->input->has_missing_header;
}

/* Beyond the end, TOKEN_END. */
static inline const Token *token_at(const Parser *p, TokenIndex index)
{
    const TokenVec *tokens = &p->input->tokens;
    return index < tokens->count ? &tokens->items[index] : &VEC_LAST(*tokens);
}

static inline TokenKind kind_at(const Parser *p, TokenIndex index)
{
    return token_at(p, index)->kind;
}

/* The first token from `index` on that is not a pragma, nor noted as absent. */
TokenIndex skip_pragmas(const Parser *p, TokenIndex index);

/* The bracket that closes the one at `opening`, or NO_TOKEN. */
TokenIndex closing_bracket(const Parser *p, TokenIndex opening);

bool is_opening_bracket(TokenKind kind);
bool is_closing_bracket(TokenKind kind);

void declare_name(Parser *p, const Name *name, bool is_typedef);
bool is_declared(const Parser *p, const Name *name);
bool is_typedef_name(const Parser *p, const Name *name);

/* Does it still have the meaning that predefined.def gives it? */
bool is_predefined_type(const Parser *p, const Name *name);

void expect_at(Parser *p, TokenIndex index, Place place);
void fail_at(Parser *p, TokenIndex at, const char *expected);
void refuse_nesting(Parser *p, TokenIndex at);

/* Runs the grammar, from its token `start`, on a range. NULL after a failure. */
Node *run_grammar(Parser *p, int start, TokenRange tokens);

#endif
