/* storage.h - Writes the life of each thread's copies: their room, their names, and their end.
 *     if (... && c2omp_copy_of(&c2omp_copies[0], row, ...) && c2omp_copy_allocate(...)) {
 *         #pragma omp parallel
 *         {
 *             __typeof__(&row[0]) row = c2omp_copy_fresh(&c2omp_copies[0], 0);
 *             ...
 *         }
 *         c2omp_copy_free(c2omp_copies);
 * The functions below are in the order of their text. */
#ifndef EMITTER_REGION_STORAGE_H
#define EMITTER_REGION_STORAGE_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

int count_heap_copies(const Region *region);

void declare_heap_copies(Lines *lines, Prologue *prologue, const Region *region);

/* The last of these allocates, so no check may follow. */
void add_allocation_checks(StringVec *checks, Prologue *prologue, const Region *region);

/* Before the team starts. */
void declare_stand_ins(Lines *lines, const Region *region);
void fill_copies(Lines *lines, Prologue *prologue, const Region *region);

/* In each thread, or each block. */
void declare_own_copies(Lines *lines, Prologue *prologue, const Region *region);
void enter_own_copies(Lines *lines, Prologue *prologue, const Region *region);
void replace_mentions_of_copies(Edits *edits, const Unit *unit, const Region *region);
void leave_own_copies(Lines *lines, Prologue *prologue, const Region *region);

/* After the team has ended. */
void finish_copies(Lines *lines, Prologue *prologue, const Region *region);

#endif
