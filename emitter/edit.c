#include "emitter/edit.h"

#include <assert.h>
#include <string.h>

void edits_add(Arena *arena, Edits *edits, Span span, const char *text)
{
    VEC_PUSH(arena, *edits, (Edit){span, text, strlen(text)});
}

static bool comes_after(Span a, Span b)
{
    return a.begin > b.begin || (a.begin == b.begin && a.end > b.end);
}

/* Most are in order already. */
void edits_sort(Edits *edits)
{
    for (size_t next = 1; next < edits->count; next++) {
        const Edit edit = edits->items[next];
        size_t at = next;
        for (; at > 0 && comes_after(edits->items[at - 1].span, edit.span); at--)
            edits->items[at] = edits->items[at - 1];
        edits->items[at] = edit;
    }
}

/* How many of its last bytes are a line end and a #line, which the next line end is to close. */
static size_t count_open_directive(const Edit *edit)
{
    static const char directive[] = "#line ";
    size_t start = edit->length;
    while (start && !strchr("\r\n", edit->bytes[start - 1]))
        start--;
    if (!start || edit->length - start < strlen(directive) ||
        memcmp(edit->bytes + start, directive, strlen(directive)) != 0)
        return 0;
    start -= start >= 2 && memcmp(edit->bytes + start - 2, "\r\n", 2) == 0 ? 2 : 1;
    return edit->length - start;
}

void edits_apply(Text *out, const Source *source, Span span, const Edits *edits)
{
    Position at = span.begin;
    FOR_EACH(const Edit, edit, *edits) {
        assert(at <= edit->span.begin && edit->span.end <= span.end);
        text_add_bytes(out, source_bytes(source, at), edit->span.begin - at);
        at = edit->span.end;
        /* What is inserted next, such as a brace, must not land on the line of a directive. */
        const Edit *first = edit, *end = edits->items + edits->count;
        const size_t held = count_open_directive(first);
        text_add_bytes(out, first->bytes, first->length - held);
        while (held && edit + 1 < end && edit[1].span.end == at &&
               !strchr("\r\n", edit[1].bytes[0])) {
            edit++;
            text_add_bytes(out, edit->bytes, edit->length);
        }
        text_add_bytes(out, first->bytes + first->length - held, held);
    }
    text_add_bytes(out, source_bytes(source, at), span.end - at);
}
