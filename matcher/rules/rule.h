/* rule.h - One entry of the catalogue, as plain data that can be built into the program. */
#ifndef MATCHER_RULE_H
#define MATCHER_RULE_H

#include "support/context.h"

/* A pattern, regular expression or other text from a rule file, with its place there. */
typedef struct {
    const char *text;
    const char *path;
    unsigned line, column;
    const Position *origins; /* of each byte and of the end; NULL if the file was not read */
} RuleText;

typedef enum {
    FORMULA_PATTERN,              /* pattern: `text` */
    FORMULA_REGEX,                /* pattern-regex: `text` */
    FORMULA_ALL,                  /* patterns: `operands` */
    FORMULA_EITHER,               /* pattern-either: `operands` */
    FORMULA_INSIDE,               /* pattern-inside: one operand */
    FORMULA_NOT,                  /* one operand; pattern-not-inside is NOT(INSIDE(operand)) */
    FORMULA_METAVARIABLE_REGEX,   /* `metavariable`, `text` */
    FORMULA_METAVARIABLE_PATTERN, /* `metavariable`, one operand */
    FORMULA_METAVARIABLE_TYPE,    /* `metavariable`, `text`; the operands are further choices */
    FORMULA_COMPARISON,           /* `text`; `metavariable`, `strips` and `base` are optional */
    FORMULA_FOCUS, /* `metavariable`; or none, and the operands are a list of FOCUS */
} FormulaKind;

typedef struct Formula Formula;
struct Formula {
    FormulaKind kind;
    RuleText text;
    const char *metavariable;
    const Formula *operands;
    size_t operand_count;
    bool strips;
    int base;
    Position at; /* of the metavariable, or else of the key; 0 if the file was not read */
};

typedef enum {
    REQUIRE_TYPE,       /* type: [$X, double, float] */
    REQUIRE_INVARIANT,  /* invariant: $X */
    REQUIRE_PURE,       /* pure: $F */
    REQUIRE_AFFINE,     /* affine: $E */
    REQUIRE_DISJOINT,   /* disjoint: [$A, $B] */
    REQUIRE_DEAD_AFTER, /* dead-after: $T */
    REQUIRE_HOLDS,      /* holds: count($I) % 4 == 0 */
} RequirementKind;

/* An item of a kernel's `requires`. */
typedef struct {
    RequirementKind kind;
    RuleText subject;  /* the metavariable, or the condition of `holds` */
    const char *other; /* disjoint: the second metavariable. type: the names, with commas between */
} Requirement;

typedef struct {
    const char *file;  /* beside the rule file, or else in kernels/ */
    const char *types; /* what HOLE_REAL may be, separated by commas; or NULL */
    RuleText call;     /* a call, or `$X = call` */
    int least_count;   /* with fewer iterations of any loop, the original is faster */
    const Requirement *requirements;
    size_t requirement_count;
    bool is_exact;    /* `exact`: it gives the loops' very bits, so --fp=exact may use it */
    bool is_in_place; /* it may read later rows of its target, and gets their old values */
    bool is_unproved; /* `propose`: the author wants it only proposed */
} RuleKernel;

typedef struct {
    const char *id;
    const char *message;
    const char *tags;            /* separated by spaces */
    const char *severity;        /* as written: "INFO", ... */
    const char *metadata_json;   /* an object; "{}" if there is no metadata */
    const char *fix;             /* or NULL */
    const Position *fix_origins; /* as in a RuleText */
    const char *path;
    unsigned line, column;
    Position at; /* the same place; 0 if the file was not read */
    const Formula *formula;
    RuleKernel kernel; /* a rule with no kernel file only searches */
} Rule;

/* The length of the $X, $_, $...ARGS or $1 that `text` starts with; 0 if there is none. */
size_t metavariable_length(const char *text);

/* How a message about the rule starts: "rule 'ID'". */
const char *rule_topic(Arena *arena, const char *id);

/* "dead-after" */
const char *requirement_key(RequirementKind kind);

/* As a rule file has it: "disjoint: [$A, $B]". */
const char *requirement_text(Arena *arena, const Requirement *requirement);

/* The text as a source of its own. Messages about it point into the rule file. */
const Source *rule_text_source(Context *context, const RuleText *text);

/* Where to point a message about the byte at `offset`. */
Span rule_text_span(Context *context, const RuleText *text, size_t offset);

/* The items of a kernel's `types`, or of a requirement's. */
StringVec type_names(Arena *arena, const char *list);

#endif
