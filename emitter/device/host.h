/* host.h - What a file with regions needs outside them: barriers, and `declare target`. */
#ifndef EMITTER_DEVICE_HOST_H
#define EMITTER_DEVICE_HOST_H

#include "emitter/prologue/prologue.h"
#include "transform/device/barrier.h"

const char *write_ask(Prologue *prologue, const Ask *ask);

/* Insertions at one place keep their order. So the first goes before any other edit is made, and
 * the second after all. */
void open_device_edits(Edits *edits, Prologue *prologue, const DeviceFile *device);
void close_device_edits(Edits *edits, Prologue *prologue, const DeviceFile *device);

#endif
