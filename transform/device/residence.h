/* residence.h - Lets data stay on the device from one region to the next.
 * A region leaves its sections there, and each host statement that could touch them gets a barrier.
 * So transfers leave time loops and calls with no need to name their sections out there, whichever
 * way pointers are swapped. A function that only such code calls may return with data on the
 * device; any other finds it empty, and leaves it so. */
#ifndef TRANSFORM_DEVICE_RESIDENCE_H
#define TRANSFORM_DEVICE_RESIDENCE_H

#include "analysis/device/touches.h"
#include "transform/device/offload.h"

/* The regions of a whole program. */
typedef struct {
    const World *world;
    Map sites_of_file;
    Map site_of_node;
    VEC(Site *) regions;
    Map device_functions; /* that run on it, each to a region that calls it */
    DeviceData data;
} DeviceProgram;

/* Does it hold a region, or a call that can reach one? */
bool reaches_region(const DeviceProgram *program, const Node *node);

/* Fills in each file's `barriers`, and each region's `leaves_data`. */
void place_barriers(DeviceProgram *program);

#endif
