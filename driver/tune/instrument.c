#include "driver/tune/instrument.h"

#include "driver/trial/tally.h"
#include "emitter/prologue/template.h"
#include "support/embedded.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>

/* No jump may pass the declaration of a variable that has a cleanup. */
static bool can_be_jumped_into(const Node *node, bool is_in_switch)
{
    if (node->kind == NODE_LABEL || (!is_in_switch && node->kind == NODE_CASE))
        return true;
    FOR_EACH_CHILD(child, node)
        if (can_be_jumped_into(child, is_in_switch || node->kind == NODE_SWITCH))
            return true;
    return false;
}

static bool follows_foreign_pragma(const Unit *unit, const Loop *loop)
{
    for (const Token *token = &unit->input->tokens.items[loop->keyword];
         token > unit->input->tokens.items && token[-1].kind == TOKEN_PRAGMA; token--)
        if (!strstr(token[-1].text->text, "c2omp"))
            return true;
    return false;
}

static bool locate(const Unit *unit, const Loop *loop, Span *whole, Span *body)
{
    const Token *tokens = unit->input->tokens.items;
    const TokenRange range = loop->node->tokens;
    return node_is_loop(loop->node) && !can_be_jumped_into(loop->node, false) &&
           !follows_foreign_pragma(unit, loop) &&
           tokens[range.begin].conditional == tokens[range.end - 1].conditional &&
           unit_editable(unit, range, whole) &&
           unit_editable(unit, loop_statement(loop)->tokens, body);
}

bool can_be_instrumented(const Unit *unit, const Loop *loop)
{
    Span whole, body;
    return locate(unit, loop, &whole, &body);
}

static const char *string_literal(Arena *arena, const char *text)
{
    Text literal = text_new(arena);
    for (; *text; text++)
        text_format(&literal, "\\%03o", (unsigned char)*text);
    return format_string(arena, "\"%s\"", literal.bytes);
}

static const char *support_code(Arena *arena, const char *tally, size_t loop_count)
{
    const size_t word = sizeof(uint64_t);
    const Hole holes[] = {
        {"HOLE_WORDS", format_string(arena, "%zu", tally_bytes(loop_count) / word)},
        {"HOLE_FIRST_LOOP", format_string(arena, "%zu", tally_bytes(0) / word)},
        {"HOLE_LOOP_WORDS", format_string(arena, "%zu", sizeof(LoopCounts) / word)},
        {"HOLE_DEPTH", format_string(arena, "%d", TALLY_DEPTH)},
        {"HOLE_PATH", string_literal(arena, tally)},
        {"HOLE_READ_WRITE", format_string(arena, "%d", O_RDWR)},
        {"HOLE_PROTECTION", format_string(arena, "%d", PROT_READ | PROT_WRITE)},
        {"HOLE_SHARED", format_string(arena, "%d", MAP_SHARED)},
        {0}};
    Text code = text_new(arena);
    template_fill(&code, embedded_text("emitter/templates/profile.c"), holes);
    text_add(&code, "#line 1\n");
    return code.bytes;
}

static void insert(Arena *arena, Edits *edits, Position position, const char *text)
{
    edits_add(arena, edits, (Span){position, position}, text);
}

Variant *instrumented_variant(Arena *arena, const Program *program, const char *tally,
                              size_t loop_count)
{
    Variant *variant = ARENA_NEW(arena, Variant);
    variant->texts = ARENA_ARRAY(arena, Text, program->options.inputs.count);
    size_t number = 0;
    for (size_t i = 0; i < program->options.inputs.count; i++) {
        const Translation *file = &program->translations.items[i];
        const Source *source = file->source;
        Edits edits = {0};
        insert(arena, &edits, source->line_starts.items[0], support_code(arena, tally, loop_count));
        FOR_EACH(Loop *const, loop, file->analysis->loops) {
            Span whole, body;
            if (locate(file->unit, *loop, &whole, &body)) {
                insert(
                    arena, &edits, whole.begin,
                    format_string(arena,
                                  "{ struct c2omp_visit c2omp_%zu "
                                  "__attribute__((__cleanup__(c2omp_leave))) = c2omp_enter(%zu); ",
                                  number, number));
                insert(arena, &edits, body.begin,
                       format_string(arena, "{ c2omp_%zu.trips++; ", number));
                insert(arena, &edits, body.end, " }");
                insert(arena, &edits, whole.end, " }");
            }
            number++;
        }
        edits_sort(&edits);
        variant->texts[i] = text_new(arena);
        edits_apply(&variant->texts[i], source, (Span){source->base, source->base + source->size},
                    &edits);
    }
    return variant;
}
