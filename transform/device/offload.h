/* offload.h - A parallel loop as an `omp target` region.
 * It is taken on top of the site's plan for the host, which serves if a check fails, if the loop is
 * too small, or if there is no device. */
#ifndef TRANSFORM_DEVICE_OFFLOAD_H
#define TRANSFORM_DEVICE_OFFLOAD_H

#include "analysis/device/sections.h"
#include "transform/device/barrier.h"
#include "transform/device/variant.h"
#include "transform/site.h"

typedef struct DeviceStream DeviceStream;

struct Offload {
    DeviceVariant variant;
    unsigned legal_variants; /* a bit for each */
    Span headers[2];         /* of the two loops that a variant takes */
    DeviceCode code;
    Holdings holdings;
    const PointerWalk *walk; /* NULL unless it follows pointers to nodes; */
    Holding *pool;           /* these lie here */
    Symbols copied;          /* the numbers that it only reads */
    bool is_small;           /* whatever the sizes; it is on the device only because its data is */

    Asks asks;        /* for what the host reads to start it, and for its results */
    bool leaves_data; /* on the device, as the code that follows will ask for it */
    Settings keeping; /* but only in builds with these, since its barriers were placed for them */

    const DeviceStream *stream; /* or NULL; see stream.h */
    const char *why_not_streamed;
};

/* Fills in `site->offloaded`, in the wanted variant if that is legal. Gives the reason why the loop
 * cannot go to a device, or NULL. */
const char *offer_offload(const Sites *sites, Site *site, DeviceVariant wanted);

bool offloads_share_data(const World *world, const Offload *a, const Offload *b);

/* Does a thread have a copy of its own, by a clause? */
bool has_clause(const Option *option, const Symbol *variable);

/* Does OpenMP bring its value back? */
bool is_result(const SharedScalar *scalar);

#endif
