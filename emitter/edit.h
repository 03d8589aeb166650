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

void edits_add(Arena *arena, Edits *edits, Span span, const char *text);

/* Insertions at one place keep their order, and come before a replacement there. */
void edits_sort(Edits *edits);

/* Adds the bytes of `span`, with the edits, which must all lie within it, applied. */
void edits_apply(Text *out, const Source *source, Span span, const Edits *edits);

#endif
