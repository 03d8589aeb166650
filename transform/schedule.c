#include "transform/schedule.h"

#include "analysis/loops/loop.h"
#include "transform/work.h"

#include <math.h>

enum {
    TRIANGLE_CHUNK = 8,   /* small chunks in turn even out a triangle, at no cost in locking */
    CHUNKS_IN_LEAST = 10, /* of the least work worth threads; taking one then costs under 5% */
    MAX_CHUNK = 4096,
    SYMBOLIC_TRIPS = 100,
    /* Rows of a sparse matrix differ too, but such light loops wait for memory, and even out. */
    LIGHT_WORK = 16,
};

/* Operations in one iteration, if every condition holds. */
typedef struct {
    double all, uneven;
} Load;

static bool is_uneven(Arena *arena, const Range *range)
{
    if (!range->is_certain || !range->index[FIRST] || (range->loop && range->loop->has_break))
        return true;
    return count_trips(arena, range).is_guess &&
           (range->children.count || range->work > LIGHT_WORK);
}

static Load find_load(Arena *arena, const Range *range)
{
    Load load = {range->work, 0};
    FOR_EACH(const Range *const, child, range->children) {
        const Trips trips = count_trips(arena, *child);
        const double count = trips.symbolic ? SYMBOLIC_TRIPS : trips.scale;
        const Load inner = find_load(arena, *child);
        load.all += count * inner.all;
        load.uneven += count * (is_uneven(arena, *child) ? inner.all : inner.uneven);
    }
    return load;
}

Schedule choose_schedule(Arena *arena, const Range *range, double min_work)
{
    const Load load = find_load(arena, range);
    if (2 * load.uneven > load.all)
        return (Schedule){true,
                          (int)fmin(floor(min_work / CHUNKS_IN_LEAST / load.all) + 1, MAX_CHUNK)};
    return (Schedule){false, is_triangular(range) ? TRIANGLE_CHUNK : 0};
}
