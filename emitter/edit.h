/* edit.h - Changes to a file, as replacements of byte ranges. */
#ifndef EMITTER_EDIT_H
#define EMITTER_EDIT_H

#include "support/source.h"
#include "support/text.h"

typedef struct {
    Span span; /* empty for an insertion */
    const char *bytes;
    size_t length;
} Edit;

/* Sorted and disjoint, once the emitter is done. */
typedef VEC(Edit) Edits;

/* Adds the bytes of `span`, with the edits, which must all lie within it, applied. */
void edits_apply(Text *out, const Source *source, Span span, const Edits *edits);

#endif
