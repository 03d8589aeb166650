/* region.h - Writes a loop as an `omp target` region, with its version for the host after it. */
#ifndef EMITTER_DEVICE_REGION_H
#define EMITTER_DEVICE_REGION_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* `on_host` are the edits of the site's plan for the host. */
Edit write_offloaded(Prologue *prologue, const Sites *sites, const Site *site,
                     const Edits *on_host);

/* The parts, which stream.h puts together in another way. */
typedef struct {
    const Option *option;
    Span header_bytes;
    const char *header; /* NULL to leave it */
    Edits edits;
    StringVec device_pointers, numbers; /* more variables for the clauses */
    StringVec warnings;                 /* more to silence */
} LoopChanges;

StringVec write_region_conditions(Prologue *prologue, const Option *option);
void write_device_loop(Lines *lines, Prologue *prologue, const Sites *sites, const Site *site,
                       const LoopChanges *changes);
void write_region_end(Lines *lines, Prologue *prologue, const Offload *offload);

#endif
