#include "driver/match/inspection.h"

#include "driver/match/comments.h"
#include "driver/match/nests.h"
#include "lexer/foreign.h"
#include "parser/written/unread.h"
#include "parser/written/written.h"

#include <stdlib.h>
#include <string.h>

const char *result_message(const Result *result)
{
    return finding_fill(result->unit, &result->finding, result->finding.rule->message);
}

/* The gap of a step that has just reported an error, after `said` bytes of other messages. */
static void add_failure(Inspection *file, GapKind kind, size_t said, bool is_error)
{
    const Text *messages = &file->context->diags.text;
    Arena *arena = file->context->arena;
    const char *message = arena_string(arena, messages->bytes + said, messages->length - said);
    VEC_PUSH(arena, file->gaps, (Gap){.kind = kind, .message = message, .is_error = is_error});
    file->context->diags.failed = false;
}

static void note_unparsed(Inspection *file, const Unit *unit)
{
    const Stretches stretches = report_unread(unit);
    FOR_EACH(const Span, span, stretches)
        VEC_PUSH(file->context->arena, file->gaps,
                 (Gap){.kind = GAP_UNPARSED, .message = UNREAD_MESSAGE, .span = *span});
}

static void note_work_limit(Inspection *file, const Rule *rule)
{
    Arena *arena = file->context->arena;
    const char *message =
        format_string(arena, "rule '%s' reached the work limit in '%s', so matches may be missing",
                      rule->id, file->path);
    diag_warning(&file->context->diags, (Span){0}, "%s", message);
    VEC_PUSH(arena, file->gaps, (Gap){.kind = GAP_WORK_LIMIT, .message = message, .rule = rule});
}

/* Why a rule that replaces what it finds is no proof; NULL for a rule that only searches. */
static const char *doubt_of(const Catalogue *catalogue, const Rule *rule)
{
    if (rule->kernel.file)
        FOR_EACH(const CompiledRule, entry, *catalogue)
            if (entry->rule == rule)
                return entry->why_loose;
    return NULL;
}

static void search_as_written(Inspection *file, const Catalogue *catalogue)
{
    const size_t said = file->context->diags.text.length;
    const Unit *unit = parse_as_written(file->context, file->source);
    if (!unit) {
        add_failure(file, GAP_UNREADABLE, said, true);
        file->source = NULL;
        return;
    }
    note_unparsed(file, unit);
    StoppedRules stopped = {0};
    const Findings findings = search_unit(unit, catalogue, &stopped);
    FOR_EACH(const Finding, finding, findings)
        VEC_PUSH(file->context->arena, file->results,
                 (Result){.finding = *finding,
                          .unit = unit,
                          .doubt = doubt_of(catalogue, finding->rule)});
    FOR_EACH(const Rule *const, rule, stopped)
        note_work_limit(file, *rule);
}

static void search_normal_form(Inspection *file, const Options *options, const Catalogue *strict,
                               const Catalogue *searches)
{
    const size_t said = file->context->diags.text.length;
    if (find_nests(file, options, strict, searches))
        return;
    diag_note(&file->context->diags, (Span){0}, "so the kernel rules were not tried on '%s'",
              file->path);
    /* A header may rely on what its includer has declared. */
    add_failure(file, GAP_NO_NORMAL_FORM, said, !ends_with(file->path, ".h"));
}

static void drop_silenced(Inspection *file)
{
    const Marks marks = nosemgrep_marks(file->context->arena, file->source);
    size_t kept = 0;
    FOR_EACH(const Result, result, file->results) {
        const Finding *finding = &result->finding;
        if (!is_silenced(&marks, source_line_number(file->source, finding->span.begin),
                         finding->rule->id))
            file->results.items[kept++] = *result;
    }
    file->silenced = file->results.count - kept;
    file->results.count = kept;
}

static int compare_results(const void *left, const void *right)
{
    const Result *a = left, *b = right;
    const Span one = a->finding.span, other = b->finding.span;
    if (one.begin != other.begin)
        return one.begin < other.begin ? -1 : 1;
    if (one.end != other.end)
        return one.end > other.end ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static void sort_results(Inspection *file)
{
    for (size_t i = 0; i < file->results.count; i++)
        file->results.items[i].number = i;
    qsort(file->results.items, file->results.count, sizeof(Result), compare_results);
}

Inspection inspect_file(const Program *program, const char *path, Arena *arena)
{
    Inspection file = {.context = context_branch(program->context, arena),
                       .path = path ? path : "<stdin>"};
    const Source *source = context_read(file.context, path, (Span){0});
    if (!source || refuse_unless_text(&file.context->diags, source)) {
        add_failure(&file, GAP_UNREADABLE, 0, true);
        return file;
    }
    file.source = source;

    Catalogue searches = {0}, nests = {0};
    FOR_EACH(const CompiledRule, entry, program->catalogue) {
        Catalogue *part = rule_searches(entry) ? &searches : &nests;
        VEC_PUSH(arena, *part, *entry);
    }
    if (searches.count)
        search_as_written(&file, &searches);
    if (file.source && (nests.count || awaits_requirements(&file)))
        search_normal_form(&file, &program->options, &nests, &searches);
    if (file.results.count) {
        sort_results(&file);
        drop_silenced(&file);
    }
    return file;
}
