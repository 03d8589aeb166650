/* widening.h - Decides whether a tile's steps run in the widest vectors that the processor has. */
#ifndef EMITTER_BLOCKING_WIDENING_H
#define EMITTER_BLOCKING_WIDENING_H

#include "transform/computations/blocking.h"

/* If so, adds the user's scalars that had best be arguments. The threads share all other
 * variables, but for those that a tile declares anew, so a nested function may just name them. */
bool widens_tiles(const Blocking *blocking, StringVec *arguments);

#endif
