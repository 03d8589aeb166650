#include "emitter/kernel/paths.h"

#include "ast/print.h"
#include "emitter/text/formula.h"

static const char *write_form(Arena *arena, const char *kernel, const ShortestPaths *paths)
{
    const Relaxation *relaxation = &paths->relaxation;
    const char *const flags[] = {relaxation->tests_leg[0] ? "test_first" : NULL,
                                 relaxation->tests_leg[1] ? "test_second" : NULL,
                                 relaxation->tests_below ? "test_below" : NULL,
                                 paths->hop_kind == HOP_NEXT ? "next" : NULL,
                                 paths->hop_kind == HOP_PREVIOUS ? "previous" : NULL,
                                 paths->hop_kind == HOP_VIA ? "via" : NULL};
    Text form = text_new(arena);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i])
            text_format(&form, "%s%s_%s", form.length ? " | " : "", kernel, flags[i]);
    return form.length ? form.bytes : "0";
}

static const char *write_matrix(Arena *arena, SquareMatrix matrix)
{
    const Place *first = matrix.first;
    if (!first)
        return "0, 0, 0";
    if (first->base.kind == BASE_ROWS)
        return format_string(arena, "&%s, 0, %s", place_text(arena, first->outer, write_poly),
                             write_poly(arena, first->index));
    return format_string(arena, "&%s, &%s, 0", place_text(arena, first, write_poly),
                         place_text(arena, matrix.second, write_poly));
}

static const char *write_limit(const Prologue *prologue, const Node *limit)
{
    Text text = text_new(prologue->arena);
    if (limit)
        print_as_written(&text, prologue->unit, limit, "");
    return limit ? text.bytes : "0";
}

void write_paths(Lines *lines, Prologue *prologue, const Site *site, const ShortestPaths *paths)
{
    Arena *arena = prologue->arena;
    const char *kernel =
        prologue_generic_library(prologue, "paths", paths->lengths.first->type->name);
    const char *resumed = prologue_local(prologue, "c2omp_next_step");
    const char *arguments[] = {
        write_poly(arena, paths->node_count),
        write_poly(arena, poly_offset(arena, paths->node_count, -paths->needs_last_step)),
        write_poly(arena, paths->first_node),
        write_form(arena, kernel, paths),
        write_limit(prologue, paths->relaxation.limit),
        write_matrix(arena, paths->lengths),
        write_matrix(arena, paths->hops)};
    lines_list(lines, format_string(arena, "const long %s = %s(", resumed, kernel),
               &(StringVec){arguments, COUNT_OF(arguments), COUNT_OF(arguments)}, ",", ");");
    Edits edits = {0};
    Span start = {0};
    unit_editable(prologue->unit, site->loop->header.start->tokens, &start);
    replace_keeping_lines(&edits, prologue->unit, start, resumed);
    lines_copy(lines, site->bytes, &edits);
}

/* After -DREAL=float, no #if can tell that a later build says int. */
void add_paths_checks(StringVec *checks, const Prologue *prologue, const ShortestPaths *paths)
{
    Arena *arena = prologue->arena;
    const Place *const elements[] = {paths->lengths.first, paths->hops.first};
    for (size_t i = 0; i < COUNT_OF(elements); i++)
        if (elements[i] && prologue->unit->input->expands_command_line_text)
            VEC_PUSH(arena, *checks,
                     format_string(arena, "__builtin_types_compatible_p(__typeof__(%s), %s)",
                                   place_text(arena, elements[i], write_poly),
                                   elements[i]->type->name));
}
