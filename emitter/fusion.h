/* fusion.h - One pass over large arrays in the place of several, found after the plan is chosen.
 * Neighbouring loops over one range are fused if that saves a good part of their time and costs
 * none of them its threads or lanes. Where the arrays are small or a check fails, the loops run
 * one after another, each as it was planned. */
#ifndef EMITTER_FUSION_H
#define EMITTER_FUSION_H

#include "emitter/plan.h"

typedef VEC(const Site *) Members;

struct Fusion {
    Members members; /* two or more */
    Option option;   /* with the recipe for them all */
};

/* Sets `fusion` in the choices of the members and of the sites inside them. */
void fuse_neighbours(Plan *plan);

#endif
