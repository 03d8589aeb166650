#include "emitter/kernel/step_editor.h"

#include "analysis/scalars/flow.h"
#include "emitter/text/formula.h"

#include <string.h>

static Span bytes_of(const StepEditor *editor, const Node *statement)
{
    Span bytes = {0};
    unit_editable(editor->analysis->unit, statement->tokens, &bytes);
    return bytes;
}

/* The first line goes on from where the user's text has got to. */
static void add_lines(StepEditor *editor, Span span, const Lines *lines)
{
    const char *text = lines->text.bytes;
    edits_add(editor->analysis->arena, &editor->edits, span, text + strspn(text, " \t\r\n"));
}

Preface begin_preface(StepEditor *editor, const Node *statement)
{
    const Unit *unit = editor->analysis->unit;
    const Node *first = statement->kind == NODE_BLOCK ? statement->block.items : NULL;
    const Token *tokens = unit->input->tokens.items;
    Position position = 0;
    const bool goes_inside =
        first && unit_editable_start(unit, first->tokens.begin, &position) &&
        tokens[first->tokens.begin].conditional == tokens[statement->tokens.begin].conditional &&
        (first->kind != NODE_DECLARATION || unit->input->dialect.standard > STANDARD_C89);
    const Span bytes = bytes_of(editor, statement);
    Preface preface = {.position = goes_inside ? position : bytes.begin};
    preface.lines = lines_at(unit, editor->loop, preface.position);
    if (!goes_inside && statement->parent->kind != NODE_BLOCK) {
        text_add(&preface.lines.text, "{");
        edits_add(editor->analysis->arena, &editor->closings, (Span){bytes.end, bytes.end}, " }");
    }
    return preface;
}

void end_preface(StepEditor *editor, Preface *preface)
{
    lines_resume(&preface->lines, preface->position);
    add_lines(editor, (Span){preface->position, preface->position}, &preface->lines);
}

static void write_exit_value(Lines *lines, const Analysis *analysis, const Range *range)
{
    Arena *arena = analysis->arena;
    const Symbol *index = range->loop->header.index;
    const Poly *last = range->counts_up ? range->high : range->low;
    if (!range->is_called && is_live_after(analysis, index, range->loop))
        lines_add(lines, "%s = %s;", index->name->text,
                  write_poly(arena, poly_add(arena, last, range->step)));
}

void add_bypass(StepEditor *editor, const Bypass *bypass)
{
    const Span bytes = bytes_of(editor, bypass->statement);
    const bool has_block = bypass->statement->parent->kind != NODE_BLOCK;
    Lines lines = lines_at(editor->analysis->unit, editor->loop, bytes.begin);
    lines_list(&lines, has_block ? "{ if (" : "if (", &bypass->tests, " &", ") {");
    lines.depth++;
    FOR_EACH(const char *const, call, bypass->instead)
        lines_add(&lines, "%s;", *call);
    write_exit_value(&lines, editor->analysis, bypass->range);
    lines.depth--;
    lines_add(&lines, "} else {");
    lines.depth++;
    FOR_EACH(const char *const, call, bypass->before)
        lines_add(&lines, "%s;", *call);
    lines_copy(&lines, bytes, &(Edits){0});
    lines.depth--;
    lines_add(&lines, has_block ? "} }" : "}");
    lines_finish(&lines, bytes.end);
    add_lines(editor, bytes, &lines);
}

Edits finish_edits(StepEditor *editor)
{
    FOR_EACH(const Edit, edit, editor->edits)
        VEC_PUSH(editor->analysis->arena, editor->closings, *edit);
    edits_sort(&editor->closings);
    return editor->closings;
}
