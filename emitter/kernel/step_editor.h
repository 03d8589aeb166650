/* step_editor.h - Puts calls of a kernel among the statements of a loop. */
#ifndef EMITTER_KERNEL_STEP_EDITOR_H
#define EMITTER_KERNEL_STEP_EDITOR_H

#include "analysis/symbolic/range.h"
#include "emitter/text/lines.h"

/* Every statement that it is given must be editable. */
typedef struct {
    Analysis *analysis;
    const Loop *loop;
    Edits closings, edits; /* at one position, a closing brace comes first */
} StepEditor;

/* Lines that will run just before a statement. */
typedef struct {
    Lines lines;
    Position position;
} Preface;

Preface begin_preface(StepEditor *editor, const Node *statement);
void end_preface(StepEditor *editor, Preface *preface);

/* if (tests) { instead } else { before; statement } */
typedef struct {
    const Node *statement;
    const Range *range; /* of the loop that the statement is or calls */
    StringVec tests;    /* all of which are made */
    StringVec instead, before;
} Bypass;

void add_bypass(StepEditor *editor, const Bypass *bypass);

Edits finish_edits(StepEditor *editor);

#endif
