/* region.h - Writes a loop as an `omp target` region, with its version for the host after it. */
#ifndef EMITTER_DEVICE_REGION_H
#define EMITTER_DEVICE_REGION_H

#include "emitter/text/prologue.h"

/* `on_host` are the edits of the site's plan for the host. */
Edit write_offloaded(Prologue *prologue, const Sites *sites, const Site *site,
                     const Edits *on_host);

#endif
