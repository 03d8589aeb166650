#include "emitter/blocking/windows.h"

#include "analysis/expression.h"
#include "ast/print.h"
#include "emitter/text/formula.h"
#include "emitter/text/warnings.h"
#include "lexer/marks.h"
#include "support/checked.h"
#include "transform/editable.h"

#include <inttypes.h>
#include <string.h>

/* One text. A helper is handed the window of its first sweep, so that two calls can share it. */
typedef struct {
    BlockWriter *writer;
    const Unit *unit;
    const Passage *passage;
    const int64_t *shift; /* of the window that it has */
    Edits edits;
} Editor;

static const char *know(BlockWriter *writer, const char *value)
{
    strings_add_once(writer->arena, &writer->known, value);
    size_t which = 0;
    while (strcmp(writer->known.items[which], value) != 0)
        which++;
    return format_string(writer->arena, "%s_known(%s_part, %zu)", writer->prefix, writer->prefix,
                         which);
}

static const char *write_known(BlockWriter *writer, const Poly *poly)
{
    int64_t number = 0;
    return poly_is_constant(poly, &number) ? format_string(writer->arena, "%" PRId64, number)
                                           : know(writer, write_long(writer->arena, poly));
}

const char *write_row_size(Arena *arena, const Place *row)
{
    return format_string(arena, "(long)sizeof(%s)", place_text(arena, row, poly_code));
}

static const char *write_window(const Editor *editor, const int64_t *shift)
{
    const char *prefix = editor->writer->prefix;
    const int64_t down = shift[0] - editor->shift[0], across = shift[1] - editor->shift[1];
    return down || across ? format_string(editor->writer->arena,
                                          "%s_behind(%s_part, %" PRId64 ", %" PRId64 ")", prefix,
                                          prefix, down, across)
                          : format_string(editor->writer->arena, "%s_part", prefix);
}

static void cut_loop(Editor *editor, const Cut *cut)
{
    Arena *arena = editor->writer->arena;
    const Loop *loop = cut->header.loop;
    const Header *header = &loop->header;
    const int64_t beyond = (header->relation == TOKEN_LESS_EQUAL) - cut->header.margin;
    const char *end = node_as_written(editor->unit, header->bound);
    if (beyond)
        end = format_string(arena, "(long)(%s) %c %" PRId64, end, beyond > 0 ? '+' : '-',
                            magnitude(beyond));
    const char *window = write_window(editor, cut->sweep->shift);
    if (cut->stride)
        window = format_string(arena, "%s_in_cells(%s, %s)", editor->writer->prefix, window,
                               write_known(editor->writer, cut->stride));
    const char *arguments = format_string(arena, "%s, %d, %s, %s", window, cut->dimension,
                                          node_as_written(editor->unit, header->start), end);
    const char *type = header->index->type->name, *prefix = editor->writer->prefix;
    Span bytes;
    locate_header(editor->unit, loop, &bytes);
    replace_keeping_lines(
        &editor->edits, editor->unit, bytes,
        respell_header(editor->unit, loop,
                       format_string(arena, "(%s)%s_from(%s)", type, prefix, arguments), TOKEN_LESS,
                       format_string(arena, "(%s)%s_to(%s)", type, prefix, arguments)));
}

static const char *write_test(const Editor *editor, const Cut *cut)
{
    return format_string(editor->writer->arena, "%s_holds(%s, %d, %s)", editor->writer->prefix,
                         write_window(editor, cut->sweep->shift), cut->dimension,
                         write_known(editor->writer, cut->coordinate));
}

/* The outer braces keep an `else` of the user's from joining our `if`. */
static void put_under_test(Editor *editor, const Node *statement, const char *test)
{
    Arena *arena = editor->writer->arena;
    const bool is_in_block = statement->parent->kind == NODE_BLOCK;
    Span bytes;
    if (!unit_editable(editor->unit, statement->tokens, &bytes))
        return;
    edits_add(arena, &editor->edits, (Span){bytes.begin, bytes.begin},
              format_string(arena, "%sif (%s) { ", is_in_block ? "" : "{ ", test));
    edits_add(arena, &editor->edits, (Span){bytes.end, bytes.end}, is_in_block ? " }" : " } }");
}

static void cut_target(Editor *editor, const Cut *cut)
{
    Arena *arena = editor->writer->arena;
    Span bytes;
    unit_editable(editor->unit, cut->node->tokens, &bytes);
    edits_add(arena, &editor->edits, (Span){bytes.begin, bytes.begin},
              format_string(arena, "*(%s ? &", write_test(editor, cut)));
    edits_add(arena, &editor->edits, (Span){bytes.end, bytes.end},
              format_string(arena, " : __extension__ &(__typeof__(%s)){0})",
                            node_as_written(editor->unit, cut->node)));
}

/* A loop that sets both borders need not run at all in a window that holds neither. */
static void skip_far_from_borders(Editor *editor, const Sweep *sweep)
{
    StringVec tests = {0};
    FOR_EACH(const Cut *const, cut, editor->passage->cuts) {
        if ((*cut)->sweep != sweep || (*cut)->dimension != 0)
            continue;
        if (((*cut)->kind != CUT_TEST && (*cut)->kind != CUT_TARGET) || (*cut)->node == sweep->node)
            return;
        strings_add_once(editor->writer->arena, &tests, write_test(editor, *cut));
    }
    FOR_EACH(Passage *const, called, editor->passage->calls)
        for (const Node *node = (*called)->notes->call; node; node = node->parent)
            if (node == sweep->node)
                return;
    if (tests.count && sweep->is_replayable && sweep->notes == editor->passage->notes)
        put_under_test(editor, sweep->node, join_strings(editor->writer->arena, &tests, " || "));
}

static void replace_call_opening(Editor *editor, const Node *call, const char *opening)
{
    Span bytes;
    locate_call_opening(editor->unit, call, &bytes);
    replace_keeping_lines(
        &editor->edits, editor->unit, bytes,
        format_string(editor->writer->arena, "%s%s", opening, call->call.arguments ? ", " : ""));
}

static void cut_copy(Editor *editor, const Cut *cut)
{
    Arena *arena = editor->writer->arena;
    const char *row_bytes = format_string(arena, "%s * %s", write_long_operand(arena, cut->stride),
                                          write_row_size(arena, cut->elements[0]));
    replace_call_opening(editor, cut->node,
                         format_string(arena, "%s_copy(%s, %s", editor->writer->prefix,
                                       write_window(editor, cut->sweep->shift),
                                       know(editor->writer, row_bytes)));
}

static void mark_lanes(Editor *editor, const LaneLoop *lanes)
{
    Arena *arena = editor->writer->arena;
    Position start;
    if (!map_get(&editor->writer->blocking->runs_in_lanes, lanes->loop) ||
        !unit_editable_start(editor->unit, lanes->loop->keyword, &start))
        return;
    StringVec names = {0};
    FOR_EACH(const Symbol *const, variable, lanes->temporaries)
        if (*variable != lanes->loop->header.index)
            VEC_PUSH(arena, names, (*variable)->name->text);
    const char *macro =
        prologue_template(editor->writer->prologue, "lanes", "C2OMP_IF_ABLE", (Hole[]){{0}});
    edits_add(arena, &editor->edits, (Span){start, start},
              names.count ? format_string(arena, "%s(omp simd private(%s)) ", macro,
                                          join_strings(arena, &names, ", "))
                          : format_string(arena, "%s(omp simd) ", macro));
}

static void leave_out(Editor *editor, const Node *statement)
{
    const Node *test = map_get(&editor->passage->omissions->test_of_statement, statement);
    const bool interrupts = test != statement;
    Span bytes;
    unit_editable(editor->unit,
                  (TokenRange){interrupts ? test->tokens.end : statement->tokens.begin,
                               statement->tokens.end},
                  &bytes);
    replace_keeping_lines(&editor->edits, editor->unit, bytes,
                          interrupts                            ? ") break;"
                          : statement->kind == NODE_DECLARATION ? ""
                                                                : "{}");
}

void add_warnings_of_omissions(StringVec *warnings, Arena *arena, const Passage *passage)
{
    static const char *const UNUSED[] = {"-Wunused-variable", "-Wunused-but-set-variable",
                                         "-Wunused-parameter"};
    for (size_t i = 0; i < COUNT_OF(UNUSED) && passage->omissions; i++)
        if (passage->omissions->statements.count)
            strings_add_once(arena, warnings, UNUSED[i]);
}

/* Of some sweep in it, if it has one. */
static const int64_t *shift_in(const Passage *passage, const int64_t *otherwise)
{
    if (passage->cuts.count)
        return passage->cuts.items[0]->sweep->shift;
    for (size_t i = passage->calls.count; i-- > 0;)
        otherwise = shift_in(passage->calls.items[i], otherwise);
    return otherwise;
}

static Edits edit_passage(BlockWriter *writer, const Passage *passage, const int64_t *shift,
                          const Node *function);

static const char *write_helper_header(const BlockWriter *writer, const Node *helper,
                                       const char *name)
{
    const Unit *unit = writer->prologue->unit;
    Text text = text_new(writer->arena);
    const Type *result = helper->symbol->type->base;
    text_format(&text,
                "__attribute__((__unused__)) static %s %s(\n    __attribute__((__unused__)) "
                "%s_window %s_part",
                result->kind == TYPE_VOID ? "void" : result->name, name, writer->prefix,
                writer->prefix);
    FOR_EACH(const Symbol *const, passed, writer->blocking->stencil->passed)
        text_format(&text, ",\n    __typeof__(%s) *%s_own_%s", (*passed)->name->text,
                    writer->prefix, (*passed)->name->text);
    Span parameters;
    locate_parameters(unit, helper, &parameters);
    if (parameters.end) {
        text_add(&text, ",\n    ");
        for (Position at = parameters.begin; at < parameters.end; at++)
            if (*source_bytes(unit->input->source, at) != '\r')
                text_add_char(&text, *source_bytes(unit->input->source, at));
    }
    text_add_char(&text, ')');
    return text.bytes;
}

static bool is_reassigned(const Stencil *stencil, const Symbol *variable)
{
    FOR_EACH(const Holder, holder, stencil->state)
        if (holder->variable == variable && !holder->is_pointee)
            return true;
    return false;
}

/* Locals hide the globals that the steps change, so that the helper's text can stay as it is. */
static void write_helper_body(const BlockWriter *writer, Lines *lines, Span body,
                              const Edits *edits, bool has_result)
{
    const Stencil *stencil = writer->blocking->stencil;
    if (!stencil->passed.count && !has_result) {
        lines_copy(lines, body, edits);
        return;
    }
    lines_add(lines, "{");
    lines->depth++;
    FOR_EACH(const Symbol *const, passed, stencil->passed) {
        const char *name = (*passed)->name->text;
        lines_add(lines, "__attribute__((__unused__)) __typeof__(%s) %s = *%s_own_%s;", name, name,
                  writer->prefix, name);
    }
    lines_copy(lines, body, edits);
    FOR_EACH(const Symbol *const, passed, stencil->passed)
        if (is_reassigned(stencil, *passed))
            lines_add(lines, "*%s_own_%s = %s;", writer->prefix, (*passed)->name->text,
                      (*passed)->name->text);
    if (has_result)
        lines_add(lines, "return 0; /* Nothing depends on it. */");
    lines->depth--;
    lines_add(lines, "}");
}

static void add_beside(BlockWriter *writer, const Node *function, Position at, Lines *lines)
{
    lines_break(lines, at);
    edits_add(writer->arena, &writer->helpers->edits, (Span){at, at}, lines->text.bytes);
    VEC_PUSH(writer->arena, writer->helpers->functions, function);
}

/* It stands just after the original, where all names and macros mean the same. */
static void define_helper(BlockWriter *writer, const Passage *passage, const char *name,
                          const Edits *edits)
{
    const Node *helper = passage->notes->callee->node;
    const Unit *unit = writer->prologue->unit;
    Span whole, body;
    unit_editable(unit, helper->tokens, &whole);
    unit_editable(unit, helper->function.body->tokens, &body);
    Lines lines = lines_like(unit, whole.begin);
    StringVec warnings = likely_warnings(unit, helper, whole);
    FOR_EACH(const Symbol *const, parameter,
             function_at(writer->blocking->stencil->analysis->world, helper)->parameters)
        if (!*parameter || !count_mentions(helper->function.body, *parameter))
            strings_add_once(writer->arena, &warnings, "-Wunused-parameter");
    add_warnings_of_omissions(&warnings, writer->arena, passage);
    text_add(&lines.text, lines.newline);
    lines_add(&lines, MARK_PREFIX "%s() on one window of the grid */", helper->symbol->name->text);
    silence_warnings(&lines, &warnings);
    lines_add(&lines, "%s", write_helper_header(writer, helper, name));
    write_helper_body(writer, &lines, body, edits, helper->symbol->type->base->kind != TYPE_VOID);
    restore_warnings(&lines, &warnings);
    add_beside(writer, helper, whole.end, &lines);
}

/* Before the caller, and so before any version of that. */
static void declare_helper(BlockWriter *writer, const Node *helper, const char *name,
                           const Node *caller)
{
    Position start;
    unit_editable_start(writer->prologue->unit, caller->tokens.begin, &start);
    Lines lines = lines_like(writer->prologue->unit, start);
    text_format(&lines.text, MARK_PREFIX "%s() on one window of the grid */",
                helper->symbol->name->text);
    lines_add(&lines, "%s;", write_helper_header(writer, helper, name));
    add_beside(writer, caller, start, &lines);
}

static const char *name_helper(BlockWriter *writer, const Passage *passage, const int64_t *shift,
                               const Node *caller)
{
    Arena *arena = writer->arena;
    WindowedHelpers *helpers = writer->helpers;
    const Node *helper = passage->notes->callee->node;
    const Edits edits = edit_passage(writer, passage, shift, helper);
    Text key = text_new(arena);
    text_format(&key, "%s %s",
                helper->tokens.begin > caller->tokens.begin ? caller->symbol->name->text : "",
                write_helper_header(writer, helper, helper->symbol->name->text));
    edits_apply(&key, writer->prologue->unit->input->source,
                unit_span(writer->prologue->unit, helper), &edits);
    for (size_t i = 0; i < helpers->keys.count; i++)
        if (strcmp(helpers->keys.items[i], key.bytes) == 0)
            return helpers->names.items[i];
    const char *name = format_string(arena, "%s_%zu_%s", writer->prefix, helpers->names.count + 1,
                                     helper->symbol->name->text);
    VEC_PUSH(arena, helpers->keys, key.bytes);
    VEC_PUSH(arena, helpers->names, name);
    if (helper->tokens.begin > caller->tokens.begin)
        declare_helper(writer, helper, name, caller);
    define_helper(writer, passage, name, &edits);
    return name;
}

static void call_helper(Editor *editor, const Passage *called, const Node *caller)
{
    BlockWriter *writer = editor->writer;
    const int64_t *shift = shift_in(called, editor->shift);
    Text opening = text_new(writer->arena);
    text_format(&opening, "%s(%s", name_helper(writer, called, shift, caller),
                write_window(editor, shift));
    FOR_EACH(const Symbol *const, passed, writer->blocking->stencil->passed)
        text_format(&opening, ", &%s", (*passed)->name->text);
    replace_call_opening(editor, called->notes->call, opening.bytes);
}

/* Insertions at one place keep their order, so what is outermost comes first. */
static Edits edit_passage(BlockWriter *writer, const Passage *passage, const int64_t *shift,
                          const Node *function)
{
    Editor editor = {writer, writer->prologue->unit, passage, shift, {0}};
    FOR_EACH(const Cut *const, cut, passage->cuts) {
        if (cut == passage->cuts.items || (*cut)->sweep != cut[-1]->sweep)
            skip_far_from_borders(&editor, (*cut)->sweep);
        if ((*cut)->kind == CUT_LOOP)
            cut_loop(&editor, *cut);
        else if ((*cut)->kind == CUT_COPY)
            cut_copy(&editor, *cut);
        else if ((*cut)->kind == CUT_TARGET)
            cut_target(&editor, *cut);
        else
            put_under_test(&editor, (*cut)->node, write_test(&editor, *cut));
    }
    for (size_t i = 0; passage->omissions && i < passage->omissions->statements.count; i++)
        leave_out(&editor, passage->omissions->statements.items[i]);
    FOR_EACH(const LaneLoop, lanes, passage->lane_loops)
        mark_lanes(&editor, lanes);
    FOR_EACH(Passage *const, called, passage->calls)
        call_helper(&editor, *called, function);
    edits_sort(&editor.edits);
    return editor.edits;
}

Edits edit_for_window(BlockWriter *writer)
{
    static const int64_t NO_SHIFT[MAX_CUT_DIMENSIONS] = {0};
    const Stencil *stencil = writer->blocking->stencil;
    return edit_passage(writer, stencil->text, NO_SHIFT, stencil->loop->function);
}
