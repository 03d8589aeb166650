/* stream.h - Writes a region in blocks, as calls of templates/device/stream.c round its loop. */
#ifndef EMITTER_DEVICE_STREAM_H
#define EMITTER_DEVICE_STREAM_H

#include "emitter/prologue/prologue.h"
#include "emitter/text/lines.h"

/* This comes first in its block, for C89. */
void declare_stream(Lines *lines, Prologue *prologue);

/* An `if` with its opening brace and its statements. The caller closes it. */
void write_streamed(Lines *lines, Prologue *prologue, const Sites *sites, const Site *site);

/* Adds to a region's reason what is streamed, or why nothing is. */
void explain_stream(Text *out, Arena *arena, const Loop *loop, const Offload *offload);

#endif
