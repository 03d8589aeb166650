/* traffic.h - How many bytes a region moves if it finds nothing on the device, for the report. */
#ifndef EMITTER_DEVICE_TRAFFIC_H
#define EMITTER_DEVICE_TRAFFIC_H

#include "transform/device/offload.h"

typedef enum { TO_DEVICE, FROM_DEVICE } Way;

/* An upper bound, as a formula. */
const char *traffic_text(Arena *arena, const Option *option, Way way);

#endif
