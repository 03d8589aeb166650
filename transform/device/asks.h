/* asks.h - What must host code ask for? As little as can be said before it runs: the very elements,
 * or else whole objects, or else everything. */
#ifndef TRANSFORM_DEVICE_ASKS_H
#define TRANSFORM_DEVICE_ASKS_H

#include "analysis/device/touches.h"
#include "transform/device/offload.h"

/* For a statement or a full expression of `file`. Reads are left out unless `may_be_stale`. */
void choose_asks(DeviceData *data, Analysis *file, const Node *node, const HostTouches *touches,
                 bool may_be_stale, Barrier *barrier);

/* Puts one ask that names nothing in the place of the barrier's own. */
void ask_for_everything(const Analysis *file, const HostTouches *touches, Barrier *barrier);

/* For what the host does on a region's behalf. */
Asks asks_of_region(DeviceData *data, const Analysis *file, const Loop *loop, const Option *option);

#endif
