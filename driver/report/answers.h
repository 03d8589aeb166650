/* answers.h - What there is to report, whatever the format. */
#ifndef DRIVER_REPORT_ANSWERS_H
#define DRIVER_REPORT_ANSWERS_H

#include "driver/program.h"
#include "emitter/outcome/outcome.h"
#include "emitter/text/change.h"

/* A match of any kind of rule. */
typedef struct {
    const Rule *rule;
    const char *message;
    Span span;
    bool replaced;
    const char *reason;       /* why its kernel cannot be used, or why the change is not proved */
    const Proposal *proposal; /* NULL for a search, or where all is proved */
    Preview preview;          /* if the proposal is not refused */
} ReportedMatch;

/* Both lists are in source order. */
typedef struct {
    const Program *program;
    const Sources *sources;
    Outcomes loops;
    VEC(ReportedMatch) matches;
} Report;

Report report_gather(Arena *arena, const Program *program);

/* `scratch` is a prologue that is never emitted. */
ReportedMatch report_proposal(Prologue *scratch, const Proposal *proposal);

/* NULL for a proved match of a kernel rule: the reason of its loop says what became of it. */
const char *match_remark(Arena *arena, const ReportedMatch *match);

/* Of a proposed change: what is not proved, and what is checked. */
StringVec match_notes(Arena *arena, const ReportedMatch *match);

/* How to consent to a change that awaits it; else NULL. */
const char *match_advice(Arena *arena, const ReportedMatch *match);

const char *matched_code(Arena *arena, const Report *report, const ReportedMatch *match);

bool is_left_serial(const Outcome *loop);

/* What a loop's iterations do or may do, in words that follow "its iterations". */
const char *verdict_meaning(const char *verdict);

/* A stretch of a file, as the user has it. */
typedef struct {
    const Source *source; /* NULL for nowhere */
    Span span;
    unsigned line, last_line;
} Excerpt;

/* A span that ends in another file than it begins in gives an empty excerpt. */
Excerpt excerpt_of(const Report *report, Span span);

/* From its keyword to the end of its body. */
Excerpt excerpt_of_loop(const Report *report, const Outcome *loop);

#endif
