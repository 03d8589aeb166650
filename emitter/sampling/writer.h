/* writer.h - What the parts of the sampler's writer share.
 * In the code that they write, quantity 7 is `v7`, and its row, with a value for each trial of a
 * block, is `row7`. Cell 3 is `cell3`. */
#ifndef EMITTER_SAMPLING_WRITER_H
#define EMITTER_SAMPLING_WRITER_H

#include "emitter/prologue/filling.h"
#include "emitter/prologue/prologue.h"

/* A block of trials goes through its stages in turn, and rows carry values from one to the next.
 * From STAGE_LATE on, slow calls and plain arithmetic take turns, so that a call with no vector
 * version keeps nothing else out of the lanes. */
typedef int Stage;
enum { STAGE_OUTPUT = -1, STAGE_ENTRY, STAGE_EARLY, STAGE_LATE };

typedef struct {
    Arena *arena;
    Prologue *prologue;
    const Sampler *sampler;
    const Sampling *sampling;
    const char *stream, *macros; /* the prefixes of the kernel's names and of sampler.c's */
    int block;
    Stage *stages, last_stage; /* by quantity */

    /* The holes of the frame. */
    Text job, share, rows, setup, passes, finish, hand_in, locals, prepare, advance, leave;
} SamplerWriter;

/* formula.c */
void find_stages(SamplerWriter *writer);
Stage stage_of(const SamplerWriter *writer, const Quantity *quantity);
const char *write_operand(const SamplerWriter *writer, const Quantity *quantity, Stage stage);
const char *write_definition(const SamplerWriter *writer, const Quantity *quantity);

/* The element of an array that trial `first + j` touches. */
const char *write_walked(const SamplerWriter *writer, const Cell *array, const Quantity *subscript);

/* block.c */
void write_block(SamplerWriter *writer);

#endif
