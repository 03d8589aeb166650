/* stream.h - A region cut into blocks, so that one is computed while its neighbours cross (Song et
 * al., "COMP: Compiler Optimizations for Manycore Processors", 2014).
 * It is taken on top of the whole region, which serves if a check fails or one block is best. */
#ifndef TRANSFORM_DEVICE_STREAM_H
#define TRANSFORM_DEVICE_STREAM_H

#include "analysis/device/channels.h"
#include "transform/device/residence.h"

/* What emitter/templates/device/stream.c has room for: windows, packets and holdings together. */
enum { MAX_STREAM_PARTS = 48 };

struct DeviceStream {
    int64_t blocks; /* or STREAM_AUTO */
    Option option;  /* the region, with more checks, and only those holdings that cross whole */
    Windows windows;
    Packets packets;
    Symbols unfollowed; /* pointers that the text still names, though packets serve their uses */
    Span header;
    Amount work;
    Trips inner_trips; /* that the device's threads share as well */
};

/* Sets `stream` or `why_not_streamed` in each region. `blocks` is that of --stream. */
void choose_streams(const DeviceProgram *program, int64_t blocks);

#endif
