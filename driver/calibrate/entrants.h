/* entrants.h - The plans of one kernel that are timed against each other.
 * Each is a real translation, made as --plan would make it, but with no threshold, so that one
 * build shows the option at every size. */
#ifndef DRIVER_CALIBRATE_ENTRANTS_H
#define DRIVER_CALIBRATE_ENTRANTS_H

#include "driver/calibrate/samples.h"
#include "driver/program.h"
#include "emitter/model/features.h"

enum { MAX_ENTRANTS = 12 };

typedef struct {
    const char *name;
    const Translation *file;
    Text text;
    Features features;
    const Option *offloaded; /* or NULL */
} Entrant;

typedef struct {
    VEC(Entrant) all;
    const Option *usual_region; /* what the analytic rule would put on the device; or NULL */
} Entrants;

/* Of the kernel in the file. False after an error, which is reported to `context`. All that is made
 * lives in that context's arena. */
bool find_entrants(Context *context, const char *path, const Conditions *conditions,
                   Entrants *entrants);

/* False if the sizes are too small for its copies or its pipeline, so that the original loop runs.
 */
bool runs_as_planned(const Entrant *entrant, const int *sizes, int threads);

/* All of a timing but its seconds and its kernel. */
Timing describe_entrant(const Entrants *entrants, const Entrant *entrant, const int *sizes,
                        const Conditions *conditions);

#endif
