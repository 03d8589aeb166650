/* derive.h - Makes a new source from an edited one, so that the passes can run on it.
 * Each of its bytes remembers where it came from, so messages still point into the user's file. */
#ifndef EMITTER_DERIVE_H
#define EMITTER_DERIVE_H

#include "emitter/edit.h"
#include "lexer/preprocess.h"
#include "support/map.h"

/* The edits must be sorted. `quoted`, unless NULL, maps the bytes of an edit to the Source that
 * they are all of. */
const Source *derive_source(Context *context, const Source *base, const Edits *edits,
                            const Map *quoted);

/* Was the byte written by an edit, rather than copied? */
bool is_inserted(const Source *derived, Position position);

/* Edits of `original` that give what `edits` make of a source that is derived from it. */
Edits edits_of_original(Context *context, const Source *original, const Source *derived,
                        const Edits *edits);

/* In a build that skips the arm with an edit, its #line directives are skipped too, but the added
 * lines still count. Where the file can see __LINE__, this renumbers the later arms, and sorts. */
void renumber_arms_after(Arena *arena, const Preprocessed *input, Edits *edits);

#endif
