/* term.h - A regular expression as a tree, and the parser that builds it.
 * parse.c reads groups, choices and repeats; atom.c reads escapes and [classes]. */
#ifndef MATCHER_REGEX_TERM_H
#define MATCHER_REGEX_TERM_H

#include "matcher/regex/charset.h"
#include "matcher/regex/regex.h"
#include "support/text.h"

enum {
    MAX_GROUP_NESTING = 200, /* bounds every recursion over a regular expression */
    MAX_REPEAT = 65535,
    UNBOUNDED = MAX_REPEAT + 1,
};

typedef enum {
    ANCHOR_TEXT_START,    /* \A */
    ANCHOR_TEXT_END,      /* \z */
    ANCHOR_LAST_LINE_END, /* \Z */
    ANCHOR_LINE_START,    /* ^ */
    ANCHOR_LINE_END,      /* $ */
    ANCHOR_WORD_EDGE,     /* \b */
    ANCHOR_NO_WORD_EDGE,  /* \B */
} Anchor;

typedef enum {
    TERM_SET,           /* one character of `set` */
    TERM_ANCHOR,        /* `anchor` */
    TERM_BACKREFERENCE, /* what `group` matched */
    TERM_SEQUENCE,      /* each of `parts` */
    TERM_CHOICE,        /* one of `parts` */
    TERM_REPEAT,        /* the one part, from `least` to `most` times */
    TERM_CAPTURE,       /* the one part, remembered as `group` */
    TERM_ATOMIC,        /* the first way in which the one part fits, and no other */
    TERM_LOOKAHEAD,     /* the one part, a CHOICE, fits here; nothing is consumed */
    TERM_LOOKBEHIND,    /* the same, but it ends here */
} TermKind;

typedef struct Term Term;
struct Term {
    TermKind kind;
    const char *at; /* where it is written */
    VEC(const Term *) parts;
    CharSet set;
    Anchor anchor;
    uint32_t group, least, most;
    bool is_lazy, is_negated, ignores_case;
};

typedef struct {
    bool ignores_case;    /* i */
    bool is_multiline;    /* m */
    bool dot_is_any;      /* s */
    bool ignores_spacing; /* x */
    bool is_ungreedy;     /* U */
} RegexFlags;

typedef struct {
    Arena *arena;
    const char *at;
    RegexFlags flags;
    bool is_quoting; /* between \Q and \E */
    int depth;
    StringVec group_names; /* NULL for a group with no name */
    const char *problem, *problem_at;
} RegexParser;

/* The functions that give a term give NULL once they have set the parser's problem. */

const Term *parse_regex(RegexParser *parser);

/* Anything but a group. */
const Term *parse_regex_atom(RegexParser *parser);

/* After `(?P=`. */
const Term *parse_named_reference(RegexParser *parser, const char *start, char closer);

/* Reads up to and over `closer`. NULL if that is no name. */
const char *parse_group_name(RegexParser *parser, char closer);

/* 0 if there is none. */
uint32_t group_named(const RegexParser *parser, const char *name);

/* Moves over \Q and \E. */
void skip_quote_marks(RegexParser *parser);

/* Moves over `prefix`, if it comes next. */
bool regex_accept(RegexParser *parser, const char *prefix);

/* Reads up to `most` digits. A number too large for any purpose stays so. */
uint32_t regex_number(RegexParser *parser, uint32_t base, size_t most);

Term *term_new(RegexParser *parser, TermKind kind, const char *at);

/* Keeps the first problem, and gives NULL. */
Term *regex_refuse(RegexParser *parser, const char *at, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
