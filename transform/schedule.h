/* schedule.h - How should a loop's iterations be dealt out to threads?
 * One stretch for each thread costs nothing and keeps data in that thread's cache, so it is used
 * unless the iterations differ much in their work. */
#ifndef TRANSFORM_SCHEDULE_H
#define TRANSFORM_SCHEDULE_H

#include "analysis/symbolic/range.h"

typedef struct {
    bool is_dynamic;
    int chunk; /* 0 for one stretch each */
} Schedule;

Schedule choose_schedule(Arena *arena, const Range *range, double min_work);

#endif
