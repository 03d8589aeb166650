/* directive.h - One OpenACC directive, parsed, with its names looked up where it stands. */
#ifndef PARSER_OPENACC_DIRECTIVE_H
#define PARSER_OPENACC_DIRECTIVE_H

#include "ast/unit.h"

/* Which clauses a directive takes. A combined one, such as `parallel loop`, has two of these. */
typedef enum {
    ON_PARALLEL = 1 << 0,
    ON_SERIAL = 1 << 1,
    ON_KERNELS = 1 << 2,
    ON_LOOP = 1 << 3,
    ON_DATA = 1 << 4,
    ON_HOST_DATA = 1 << 5,
    ON_ATOMIC = 1 << 6,
    ON_ENTER = 1 << 7,
    ON_EXIT = 1 << 8,
    ON_UPDATE = 1 << 9,
    ON_WAIT = 1 << 10,
    ON_CACHE = 1 << 11,
    ON_INIT = 1 << 12,
    ON_SET = 1 << 13,
    ON_DECLARE = 1 << 14,
    ON_ROUTINE = 1 << 15,
    ON_COMPUTE = ON_PARALLEL | ON_SERIAL | ON_KERNELS,
    ON_REGION = ON_COMPUTE | ON_DATA,
    ON_MOVE = ON_ENTER | ON_EXIT | ON_UPDATE,
} AccRole;

typedef enum {
    APPLIES_TO_LOOP,
    APPLIES_TO_STATEMENT,
    APPLIES_TO_NOTHING, /* it is a statement of its own */
    APPLIES_TO_SCOPE,   /* it is a declaration */
} AccReach;

typedef enum {
#define DIRECTIVE(name, spelling, roles, reach) DIRECTIVE_ACC_##name,
#include "parser/openacc/directives.def"
#undef DIRECTIVE
    ACC_DIRECTIVE_COUNT
} AccDirectiveKind;

typedef enum {
#define CLAUSE(name, spellings, syntax, modifiers, roles) ACC_##name,
#include "parser/openacc/clauses.def"
#undef CLAUSE
    ACC_CLAUSE_COUNT
} AccClauseKind;

/* A C expression, or the `*` of `tile(*)`. */
typedef struct {
    /* With macros expanded, but for those that stand for numbers. It may need parentheses. */
    const char *text;
    const char *modifier; /* "static" in `gang(static: 4)`; or NULL */
    /* Has types and symbols, but its tokens are not the unit's, so it cannot be printed. NULL for
     * `*`, and if it needs a missing header. */
    const Node *node;
    bool is_constant;
    int64_t value;
} AccValue;

typedef enum { STEP_DOT, STEP_ARROW, STEP_ELEMENT, STEP_SECTION } AccStepKind;

typedef struct {
    AccStepKind kind;
    const char *base;      /* the text of the variable up to this step: "s.rows[0:n]" */
    const Type *base_type; /* a section counts as one of its elements */
    const Name *member;
    const AccValue *first;  /* also of an element; NULL in `[:n]` */
    const AccValue *length; /* NULL in `[2:]`, which only an array of known length allows */
} AccStep;

/* x, s.a[0:n], p->rows[0:n][0:m] */
typedef struct {
    const Symbol *symbol;
    VEC(AccStep) steps;
    const Type *type; /* after all steps */
    const char *text;
    Span span;
} AccVariable;

typedef VEC(AccVariable) AccVariables;

typedef struct {
    AccClauseKind kind;
    const char *name; /* as it was spelt */
    Span span;
    /* Of variables: "readonly", "zero" or NULL. Of a reduction: its operator. */
    const char *modifier;
    AccVariables variables;
    VEC(AccValue) values;
    StringVec words; /* of `default`, `device_type` and `bind` */
    bool is_implied; /* it was not written; see analysis/openacc/implied.h */
} AccClause;

struct AccDirective {
    AccDirectiveKind kind;
    Span span;              /* from the # to the last token */
    const Symbol *function; /* that `routine(NAME)` names */
    VEC(AccClause) clauses;
};

const char *acc_directive_name(AccDirectiveKind kind);
AccReach acc_reach(AccDirectiveKind kind);

/* Has it any of these AccRoles? */
bool acc_is(const AccDirective *directive, unsigned roles);

/* The first of that kind, or NULL. */
const AccClause *acc_clause(const AccDirective *directive, AccClauseKind kind);

/* The first entry, in a clause of that kind, that begins with the symbol; or NULL. */
const AccVariable *acc_listed(const AccDirective *directive, AccClauseKind kind,
                              const Symbol *symbol);

/* Is it one of the clauses that say where data lives: `copy`, `present`, `link` and so on? */
static inline bool acc_is_data_clause(AccClauseKind kind)
{
    return kind <= ACC_LINK;
}

void dump_acc_directive(Text *out, const AccDirective *directive);

#endif
