/* lowering.h - What the writers for the host and for a device share while they lower one file.
 * They should insert text round the user's statements rather than replace them, since a loop is
 * found again in the lowered file by where its keyword came from. */
#ifndef EMITTER_OPENACC_LOWERING_H
#define EMITTER_OPENACC_LOWERING_H

#include "analysis/openacc/construct.h"
#include "emitter/prologue/prologue.h"

typedef struct {
    bool targets_device;
    bool spreads_gangs; /* --acc-gangs=numa */
    int64_t min_work;
} AccOptions;

/* What the report is to say of a loop. Each NULL leaves that to the later passes. */
typedef struct {
    const char *verdict, *action, *reason;
    const char *remark; /* goes after the reason */
} LoopAnswer;

typedef struct {
    const Node *statement;
    Span bytes; /* with the pragmas that belong to it */
    Text opening, closing;
} Wrapping;

typedef struct {
    Arena *arena;
    const Unit *unit;
    const Analysis *analysis;
    const AccConstructs *constructs;
    AccOptions options;
    Prologue prologue;
    Edits edits; /* in any order */
    VEC(Wrapping) wrappings;
    Map answers;
} Lowering;

void add_as_comment(Text *out, const char *text);

bool is_openmp_but_no_loop(const Token *pragma);

/* Turns the directive into a comment. `code`, unless NULL, is lines to follow that. */
void replace_directive(Lowering *lowering, const AccConstruct *construct, const char *code);

/* Puts lines before a statement and lines after it, inside those of earlier calls. Either may be
 * empty. False after an error, which blames the construct: the statement is part of a macro. */
bool wrap_statement(Lowering *lowering, const AccConstruct *construct, const Node *statement,
                    const char *opening, const char *closing);

/* Turns those into edits. */
void write_wrappings(Lowering *lowering);

LoopAnswer *answer_for(Lowering *lowering, const Loop *loop);

/* Answers for a loop that has been given a directive, and for those inside and around it. `where`
 * is such as "on threads". */
void answer_for_nest(Lowering *lowering, const Loop *loop, const char *action, const char *where);

/* The OpenMP directive for an `atomic` one, without "#pragma omp ". */
const char *atomic_directive(const Lowering *lowering, const AccConstruct *atomic);

#endif
