/* finish.h - Makes a tree ready to be priced, and at last to be written, in this order.
 * On a tree that is not checked, the first three take the best that could be. */
#ifndef TRANSFORM_RESTRUCTURE_FINISH_FINISH_H
#define TRANSFORM_RESTRUCTURE_FINISH_FINISH_H

#include "transform/restructure/profile.h"

/* temporaries.c: declares each temporary as far in as it can be, as an array over the loops that
 * have moved inside that place. False if such a loop has no tile to bound the array. */
bool house_temporaries(Arena *arena, Part *root);

/* copies.c: gives locals to the operands of innermost loops that are better off in one. */
void plan_copies(Arena *arena, const Profile *profile, Part *root, bool is_forced);

/* lanes.c: marks the innermost loops that can run as vectors. */
void mark_lanes(Arena *arena, const Profile *profile, Part *root);

/* transfers.c: turns each planned copy into a buffer, with the loops that load and store it. */
void add_transfers(Arena *arena, Part *root);

/* bounds.c: gives each loop its bounds, and each part its conditions, given the guard. No invariant
 * in them is to be larger than MAX_INVARIANT, so that they can be computed in int. */
bool find_bounds(Arena *arena, Part *root, const Guard *guard);

enum { MAX_INVARIANT = 50000000 };

/* Of all that any one thread has at a time, at most. */
int64_t buffer_bytes(const Part *part);

/* The touches that the loop accumulates in, one for each target. */
typedef VEC(const Touch *) Sums;
Sums find_sums(Arena *arena, const Profile *profile, const Part *loop);

#endif
