/* team.h - One team of threads for neighbouring loops, found after the plan is chosen.
 * A loop of its own stops its threads twice, at the start and at the end. In a team it stops them
 * once, or not at all if the next loops do not depend on it. All checks are made before the first
 * loop, so the loops must ask for the same ones, or one failure would cost the others their
 * threads.
 */
#ifndef EMITTER_TEAMS_TEAM_H
#define EMITTER_TEAMS_TEAM_H

#include "emitter/plan.h"

typedef struct {
    const Site *site;
    const Option *option;
    bool waits; /* at its end, for all threads */
} Member;

struct Team {
    VEC(Member) members; /* two or more */
    /* Further checks, poly >= 0, that only keep later loops' indices from overflowing. */
    VEC(const Poly *) limits;
    /* The team is worth starting if any one holds; with none, it always is. */
    VEC(Threshold) thresholds;
};

/* Sets `team` in the choices of the members. */
void form_teams(Plan *plan);

#endif
