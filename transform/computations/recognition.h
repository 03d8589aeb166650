/* recognition.h - How a site says that it is one of the computations of matcher/computation.h.
 * The code that finds one asks is_sought(), calls recognize(), and sets `computation` in each
 * option that does the job. The report then lists the match, as replaced if such an option is
 * taken. */
#ifndef TRANSFORM_COMPUTATIONS_RECOGNITION_H
#define TRANSFORM_COMPUTATIONS_RECOGNITION_H

#include "matcher/computation.h"

typedef struct Site Site;
typedef struct Sites Sites;

typedef struct {
    Computation computation;
    const char *summary; /* in the terms of the user's code */
    const char *why_not; /* NULL unless nothing can be offered for it */
} Recognition;

/* False if --kernels leaves it out. */
bool is_sought(const Sites *sites, Computation computation);

/* Does nothing unless the computation is sought, or if the site is known to be it already. With no
 * summary, the rule's message serves. */
void recognize(const Sites *sites, Site *site, Recognition recognition);

bool is_recognized(const Site *site, Computation computation);

#endif
