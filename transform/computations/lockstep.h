/* lockstep.h - Offers to solve the lines of a threaded loop several at a time, in SIMD lanes. */
#ifndef TRANSFORM_COMPUTATIONS_LOCKSTEP_H
#define TRANSFORM_COMPUTATIONS_LOCKSTEP_H

typedef struct Site Site;
typedef struct Sites Sites;

/* After the site's recipe is known, and the options of the sites inside it. */
void offer_lockstep(const Sites *sites, Site *site);

#endif
