/* placement.h - Which loops of the program go to the device?
 * The outermost that can, callers first. This is settled before the plan for the host is searched,
 * which then serves as each region's fallback. */
#ifndef TRANSFORM_DEVICE_PLACEMENT_H
#define TRANSFORM_DEVICE_PLACEMENT_H

#include "transform/device/offload.h"

/* What a file needs beyond its regions. */
struct DeviceFile {
    Barriers barriers;
    PointerWalks walks;
    FunctionVec functions; /* that are to be declared for the device, */
    Symbols globals;       /* and the variables that they use */
};

typedef struct {
    DeviceVariant variant;
    int64_t stream_blocks;     /* or STREAM_AUTO or STREAM_OFF */
    bool moves_each_time;      /* no data stays on the device */
    bool has_unproved_changes; /* which may touch anything */
} DeviceOptions;

/* Sets `offloaded` or `why_not_offloaded` in the sites, and `device` in each file's. */
void place_regions(const World *world, Sites *const *files, size_t count,
                   const DeviceOptions *options);

#endif
