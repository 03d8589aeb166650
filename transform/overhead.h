/* overhead.h - Is a loop's work worth the scans and copies that threads would need?
 * A histogram of 100 samples in a million bins is parallel, but clearing and adding up each
 * thread's bins takes far longer than the loop. */
#ifndef TRANSFORM_OVERHEAD_H
#define TRANSFORM_OVERHEAD_H

#include "transform/site.h"

/* Adds the option's margins and overhead. Gives the reason why it plainly does not pay, or NULL. */
const char *weigh_overhead(const Sites *sites, const Site *site, Option *option);

/* Demands that `margin.work` be at least `margin.cost`; false if it plainly is not. */
bool demand_margin(Option *option, Margin margin);

const char *margin_text(Arena *arena, const Margin *margin);

#endif
