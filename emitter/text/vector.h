/* vector.h - Writes what a SIMD loop needs beyond its directive; see transform/simd/lanes.h. */
#ifndef EMITTER_TEXT_VECTOR_H
#define EMITTER_TEXT_VECTOR_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* What the loops of a file ask of the functions that they call, each thing once. */
typedef struct {
    Edits math_calls;
    VEC(const Node *) declared;
} VectorCallees;

/* The condition for an #if round the word `simd`; NULL if all builds are to have it. */
const char *vector_builds(Prologue *prologue, const Lanes *lanes);

/* Adds the edits of the loop's own text, and sorts. */
void edit_for_vectors(Edits *edits, Prologue *prologue, const Lanes *lanes, VectorCallees *callees);

/* At the start of the block that holds the loop. */
void declare_invariants(Lines *lines, const Lanes *lanes);

/* Comes after all other edits, and gives way to them. */
void edit_vector_callees(Edits *edits, Prologue *prologue, const VectorCallees *callees);

/* A name for the function and its vector versions. gcc vectorizes a loop with both a choice and
 * such a call only if the function is declared const. */
const char *const_vector_name(Prologue *prologue, const MathCall *call);

/* Lets sqrt() or sqrtf() be one instruction. */
void declare_root(Prologue *prologue, const char *name, const char *real);

#endif
