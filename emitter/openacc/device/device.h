/* device.h - Lowers OpenACC to `omp target`, with the device's memory apart from the host's. */
#ifndef EMITTER_OPENACC_DEVICE_DEVICE_H
#define EMITTER_OPENACC_DEVICE_DEVICE_H

#include "emitter/openacc/lowering.h"

/* Replaces every directive, or reports an error. */
void lower_for_device(Lowering *lowering);

#endif
