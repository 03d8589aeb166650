/* tally.h - The file in which a profiled program says where it is, while we count its whereabouts.
 * Both sides map it. The program keeps a stack of the loops that it is in, and we look at that from
 * outside. So the program needs no timer, signal or header, and may end in any way. */
#ifndef DRIVER_TRIAL_TALLY_H
#define DRIVER_TRIAL_TALLY_H

#include <stddef.h>
#include <stdint.h>

enum { TALLY_DEPTH = 256 };

/* emitter/templates/profile.c sees all this as one array of 64-bit numbers. */
typedef struct {
    uint64_t runs, trips;  /* counted by the program */
    uint64_t uses_threads; /* in the plan; filled in beforehand */
    uint64_t samples;      /* with this loop anywhere on the stack */
    uint64_t serial;       /* those of them with no loop there that uses threads */
    uint64_t own_serial;   /* those of these with this loop on top */
    uint64_t last_sample;  /* so that recursion does not count twice */
} LoopCounts;

typedef struct {
    uint64_t depth, stack[TALLY_DEPTH]; /* the program's */
    uint64_t samples, serial;
    LoopCounts loops[];
} Counts;

typedef struct {
    Counts *counts; /* NULL if the file cannot be mapped */
    size_t loop_count;
} Tally;

size_t tally_bytes(size_t loop_count);

Tally tally_open(const char *path);
void tally_sample(const Tally *tally);
void tally_close(const Tally *tally);

#endif
