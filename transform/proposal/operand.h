/* operand.h - The code that a loose match binds to its metavariables, and its use in new code. */
#ifndef TRANSFORM_PROPOSAL_OPERAND_H
#define TRANSFORM_PROPOSAL_OPERAND_H

#include "matcher/search/search.h"
#include "transform/proposal/replaceable.h"
#include "transform/proposal/typer.h"

/* What all the loose matches in one file share. */
typedef struct {
    Analysis *analysis;
    const Unit *written;
    const Locator *locator;
    Typer *typer;
} Scene;

/* `$...ARGS` has one for each item. */
typedef struct {
    const Name *variable;
    const char *text;  /* on one line */
    TokenRange tokens; /* that it is, or is part of */
    /* NULL if it is no expression. Unless `is_compiled`, it is a typed copy that analysis does not
     * know: the original is the name in a declaration, say, or lies in a macro's arguments. */
    const Node *code;
    bool is_compiled;
    bool has_effects;
    const char *why_unusable; /* in code that stands where the match begins */
    int uses;
    bool is_set; /* the new code assigns it, or takes its address */
} Operand;

typedef struct {
    const Scene *scene;
    Arena *arena;
    const CompiledRule *rule;
    Replaced replaced;
    VEC(Operand) operands;
    const char *refusal; /* the first */
    StringVec doubts;
} LooseMatch;

/* An expression of the rule's, with operands in place of its metavariables. */
typedef struct {
    const char *text;
    const Node *code;
    const Operand *operand; /* if it is just that */
    bool has_effects;
} Filled;

void bind_operands(LooseMatch *match, const Finding *finding);

/* NULL if the metavariable is not bound. */
Operand *operand_named(const LooseMatch *match, const char *variable);

/* These count the uses of operands, and refuse the match if the result could not be compiled. */
Filled fill_expression(LooseMatch *match, const Node *pattern);
Filled fill_operand(LooseMatch *match, Operand *operand);

/* The text, in parentheses unless it binds as tightly as they do. */
const char *filled_tightly(Arena *arena, Filled filled);

void refuse_match(LooseMatch *match, const char *format, ...) PRINTF_LIKE(2, 3);
void doubt_match(LooseMatch *match, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
