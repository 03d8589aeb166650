/* token.h - Tokens that know where they came from. */
#ifndef LEXER_TOKEN_H
#define LEXER_TOKEN_H

#include "support/name.h"
#include "support/source.h"
#include "support/text.h"

typedef enum {
    TOKEN_NONE,
    TOKEN_END,
    TOKEN_NAME, /* keywords too: which words are reserved is the parser's business */
    TOKEN_NUMBER,
    TOKEN_CHARACTER,
    TOKEN_STRING,
    TOKEN_HEADER_NAME,
    TOKEN_PRAGMA, /* a whole #pragma line or _Pragma; its text is what follows the word "pragma" */
    TOKEN_STRAY,  /* no C token; an error only if it survives preprocessing */
#define PUNCTUATOR(kind, spelling) TOKEN_##kind,
#include "lexer/tokens.def"
#undef PUNCTUATOR
} TokenKind;

typedef enum {
    TOKEN_STARTS_LINE = 1 << 0,
    TOKEN_FOLLOWS_SPACE = 1 << 1,
    TOKEN_FROM_MACRO = 1 << 2,
    TOKEN_NEVER_EXPANDS = 1 << 3, /* met inside its own expansion (C11 6.10.3.4p2) */
    TOKEN_POSITIONAL = 1 << 4,    /* made by __LINE__ or __COUNTER__: a copy would differ */
    TOKEN_GENERATED = 1 << 5,     /* marked as c2omp's own output: see lexer/marks.h */
    TOKEN_FOLLOWS_MARK = 1 << 6,  /* before preprocessing: next after one of those comments */
} TokenFlag;

/* One use of a user's macro that stands for a number, such as N after `#define N 100`. */
typedef struct {
    const Name *name;
    bool is_overridable; /* another build may give it another value */
} NamedConstant;

typedef struct {
    uint16_t kind;        /* a TokenKind */
    uint16_t flags;       /* TokenFlags */
    uint32_t conditional; /* the innermost #if group around it: see lexer/variation.h */
    Span span;            /* its own bytes or, if from a macro, the whole outermost invocation */
    const Name *text;     /* lines joined; universal character names in a name become UTF-8 */
    const NamedConstant *constant; /* the use that it is part of, if any */
} Token;

typedef VEC(Token) TokenVec;

/* Tokens that lie in an array of someone else's. */
typedef struct {
    const Token *items;
    size_t count;
} TokenSlice;

static inline TokenSlice tokens_of(const TokenVec *tokens)
{
    return (TokenSlice){tokens->items, tokens->count};
}

static inline TokenSlice tokens_between(TokenSlice tokens, size_t begin, size_t end)
{
    return begin < end ? (TokenSlice){tokens.items + begin, end - begin} : (TokenSlice){0};
}

static inline TokenSlice tokens_from(TokenSlice tokens, size_t begin)
{
    return tokens_between(tokens, begin, tokens.count);
}

/* TOKEN_END beyond the last. */
static inline TokenKind token_kind_at(TokenSlice tokens, size_t index)
{
    return index < tokens.count ? (TokenKind)tokens.items[index].kind : TOKEN_END;
}

static inline bool token_is_word(TokenSlice tokens, size_t index, const char *word)
{
    return token_kind_at(tokens, index) == TOKEN_NAME && name_is(tokens.items[index].text, word);
}

/* Counts tokens after preprocessing. */
typedef uint32_t TokenIndex;

typedef struct {
    TokenIndex begin, end; /* the end is exclusive */
} TokenRange;

/* The usual spelling of a punctuator. */
const char *token_spelling(TokenKind kind);

/* TOKEN_PLUS for TOKEN_PLUS_ASSIGN, and so on; TOKEN_NONE for other kinds. */
TokenKind token_without_assign(TokenKind kind);

/* Would the two be read as other tokens, if written with no space between? */
bool tokens_would_merge(const Token *left, const Token *right);

/* Adds the tokens on one line, spaced as they were written, so that they read back the same. */
void tokens_spell(Text *out, TokenSlice tokens);

#endif
