/* sections.h - Sections as C: in a map clause, and as arguments of templates/device/device.c. */
#ifndef EMITTER_DEVICE_SECTIONS_H
#define EMITTER_DEVICE_SECTIONS_H

#include "emitter/prologue/prologue.h"
#include "transform/device/offload.h"

/* Adds the template, and gives the prefix of its names. */
const char *helper_device(Prologue *prologue);

/* A call of the template's `action` on the elements, or of its version for rows. */
const char *write_step(Prologue *prologue, const char *action, Footprint elements);

/* The calls that put a region's data on the device. Each gives 0 if it cannot. */
void add_arrivals(StringVec *checks, Prologue *prologue, const Offload *offload);

/* Those that say what the region has written. */
StringVec write_departures(Prologue *prologue, const Offload *offload);

/* As three arguments: the array, its first element and its last. Not for rows. */
const char *write_hull(Prologue *prologue, const Holding *holding);

/* The test that none of the old values is needed; "" if that is sure, and NULL if it is not so. */
const char *write_is_filled(Prologue *prologue, const Holding *holding);

/* The item for a map clause: `a[1:n - 2]`. */
const char *write_map_item(Prologue *prologue, const Holding *holding);

#endif
