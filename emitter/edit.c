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

void edits_apply(Text *out, const Source *source, Span span, const Edits *edits)
{
    Position at = span.begin;
    FOR_EACH(const Edit, edit, *edits) {
        assert(at <= edit->span.begin && edit->span.end <= span.end);
        text_add_bytes(out, source_bytes(source, at), edit->span.begin - at);
        text_add_bytes(out, edit->bytes, edit->length);
        at = edit->span.end;
    }
    text_add_bytes(out, source_bytes(source, at), span.end - at);
}
