/* redirect.h - Edits the functions that name a variable of which each thread has a copy.
 * Such a function keeps its signature and its other callers. Its first line looks at a thread-local
 * pointer, which is null except while a thread is in a loop that made a copy:
 *     __typeof__(&row[0]) c2omp_my_row = c2omp_own_row ? c2omp_own_row : row,
 *         row = c2omp_my_row;
 * The pointer itself is declared in each file that uses it. */
#ifndef EMITTER_REGION_REDIRECT_H
#define EMITTER_REGION_REDIRECT_H

#include "emitter/plan.h"
#include "emitter/prologue/prologue.h"

typedef VEC(const Redirect *) Redirects;

typedef struct {
    VEC(const Node *) functions;
    Map redirects_of_function; /* a Redirects for each, with no variable twice */
} EditedCallees;

/* What the plans of all files ask of the functions of one. */
EditedCallees find_edited_callees(const Analysis *file, const Plan *const *plans, size_t count);

void edit_callee(Edits *edits, Prologue *prologue, const Redirects *redirects);

const char *redirect_pointer(Prologue *prologue, const Redirect *redirect);

#endif
