#include "emitter/edit.h"

#include <assert.h>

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
