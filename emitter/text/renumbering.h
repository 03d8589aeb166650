/* renumbering.h - Keeps __LINE__ right in builds that skip an edit.
 * In a build that skips the #if arm with our edit, its #line directives are skipped too, but the
 * added lines still count. So each later arm, and what follows the #endif, gets a #line. */
#ifndef EMITTER_TEXT_RENUMBERING_H
#define EMITTER_TEXT_RENUMBERING_H

#include "ast/unit.h"
#include "emitter/edit.h"

typedef struct {
    Arena *arena;
    const Unit *unit;
    Map groups; /* whose later arms have been given #line directives */
    Edits edits;
} ArmRenumbering;

/* Notes that lines are added at that token. */
void renumber_later_arms(ArmRenumbering *renumbering, TokenIndex edited);

/* Adds the sorted `edits` to `merged`, with the #line directives among them. */
void merge_renumbering(ArmRenumbering *renumbering, const Edits *edits, Edits *merged);

#endif
