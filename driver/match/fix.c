#include "driver/match/fix.h"

#include <string.h>

static bool is_continued(const Source *source, unsigned number)
{
    const Span line = source_line(source, number);
    return line.end > line.begin && *source_bytes(source, line.end - 1) == '\\';
}

static bool is_in_directive(const Source *source, unsigned line)
{
    while (line > 1 && is_continued(source, line - 1))
        line--;
    const char *start = source_bytes(source, source_line(source, line).begin);
    return start[strspn(start, " \t")] == '#';
}

/* The fix is laid out before the code is filled in, since that has the file's layout already. */
static const char *lay_out(Arena *arena, const Source *source, Position at, const char *fix)
{
    const unsigned line = source_line_number(source, at);
    const char *margin = source_bytes(source, source_line(source, line).begin);
    Text text = text_new(arena);
    for (;;) {
        const size_t length = strcspn(fix, "\r\n");
        text_add_bytes(&text, fix, length);
        fix += length;
        if (!fix[strspn(fix, "\r\n")]) /* `fix: |` ends in a line end that is not meant */
            return text.bytes;
        fix += starts_with(fix, "\r\n") ? 2 : 1;
        text_format(&text, "%s%s", is_in_directive(source, line) ? " \\" : "",
                    source_newline(source, at));
        if (*fix != '\r' && *fix != '\n')
            text_add_bytes(&text, margin, strspn(margin, " \t"));
    }
}

const char *fix_text(const Inspection *file, const Result *result)
{
    const Finding *finding = &result->finding;
    if (!finding->rule->fix)
        return NULL;
    return finding_fill(
        result->unit, finding,
        lay_out(file->context->arena, file->source, finding->span.begin, finding->rule->fix));
}

/* A fix is a C string, and would end there. */
static bool binds_nul(const Source *source, const Finding *finding)
{
    FOR_EACH(const Binding, binding, finding->bindings)
        if (source_contains(source, binding->span.begin) &&
            memchr(source_bytes(source, binding->span.begin), '\0', span_length(binding->span)))
            return true;
    return false;
}

static bool is_same_span(Span a, Span b)
{
    return a.begin == b.begin && a.end == b.end;
}

static void skip_fix(const Inspection *file, const Finding *finding, const char *why)
{
    diag_warning(&file->context->diags, finding->span, "the fix of rule '%s' is left out: %s",
                 finding->rule->id, why);
}

/* `.*` takes the CR of a CR LF, which must stay unless the rule is about it or puts it back. */
static Span replaced_span(const Source *source, Span match, const char *fix)
{
    const bool splits_line_end =
        span_length(match) > 1 && starts_with(source_bytes(source, match.end - 1), "\r\n");
    return (Span){match.begin, match.end - (splits_line_end && !strchr(fix, '\r'))};
}

Edits fix_edits(const Inspection *file)
{
    Edits edits = {0};
    FOR_EACH(const Result, result, file->results) {
        const Finding *finding = &result->finding;
        const char *fix = fix_text(file, result);
        if (!fix)
            continue;
        const Span span = replaced_span(file->source, finding->span, fix);
        const Edit *last = edits.count ? &VEC_LAST(edits) : NULL;
        const bool shares_span = last && is_same_span(last->span, span);
        if (shares_span && strcmp(last->bytes, fix) == 0)
            continue;
        if (shares_span || (last && span.begin < last->span.end))
            skip_fix(file, finding, "it overlaps another; a second run may make it");
        else if (binds_nul(file->source, finding))
            skip_fix(file, finding, "the code holds a NUL byte");
        else
            edits_add(file->context->arena, &edits, span, fix);
    }
    return edits;
}

Text fixed_text(const Inspection *file, const Edits *edits)
{
    const Source *source = file->source;
    Text text = text_new(file->context->arena);
    edits_apply(&text, source, (Span){source->base, source->base + source->size}, edits);
    return text;
}
