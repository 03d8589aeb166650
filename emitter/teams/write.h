/* write.h - Writes a team: one parallel region, with a worksharing directive on each loop. */
#ifndef EMITTER_TEAMS_WRITE_H
#define EMITTER_TEAMS_WRITE_H

#include "emitter/prologue/prologue.h"
#include "emitter/teams/team.h"

/* The edit that replaces all its loops. `inner` holds the edits inside them, and `extra_check`,
 * unless it is NULL, must hold too. */
Edit write_team(Prologue *prologue, const Team *team, Edits inner, const char *extra_check);

#endif
