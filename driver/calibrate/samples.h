/* samples.h - Timings with their features, and the CSV file that keeps them. */
#ifndef DRIVER_CALIBRATE_SAMPLES_H
#define DRIVER_CALIBRATE_SAMPLES_H

#include "driver/calibrate/family.h"
#include "emitter/model/feature.h"

/* One plan of one kernel at one size. */
typedef struct {
    Family family;
    int kernel;
    int sizes[MAX_RANK];
    const char *plan;
    double seconds;
    double analytic; /* in operations; for a device, only 1 for its choice and 2 for the rest */
    FeatureValues features;
} Timing;

/* The plans of one kernel at one size stand together, and make a contest. */
typedef VEC(Timing) Timings;

/* The number just past the last of the contest that begins at `first`. */
size_t contest_end(const Timings *timings, size_t first);

/* What all timings of a file have in common. */
typedef struct {
    const char *machine;
    bool is_for_device;
    int threads;
    uint64_t seed;
} Conditions;

typedef struct {
    Conditions conditions;
    Timings timings;
    size_t sound_bytes; /* what follows is a kernel whose writing was cut short */
} Samples;

/* False after an error. */
bool samples_read(Context *context, const char *path, Samples *samples);

void samples_write_heading(Text *out, const Conditions *conditions);
void samples_write_rows(Text *out, const Timings *timings);

#endif
