#include "emitter/cost.h"

enum {
    CORES = 8,
    LANES = 4,
    KERNEL_GAIN = 3, /* over threads with SIMD */
    LARGE_TRIPS = 1000,
    LARGE_SINGLE_TRIPS = 1000000, /* where a single loop must supply all the size */
};

typedef struct {
    size_t parent;
    double trips, work;
    double inner_time; /* scratch: of the loops directly inside, in one iteration */
} LoopCost;

struct CostModel {
    size_t count;
    double team_start;
    LoopCost *loops;
};

static int symbolic_depth(Arena *arena, const Range *range)
{
    int deepest = 0;
    FOR_EACH(const Range *const, child, range->children) {
        const int depth = symbolic_depth(arena, *child);
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + (count_trips(arena, range).symbolic != NULL);
}

CostModel *cost_model_new(Arena *arena, const Sites *sites, const Site *root, size_t count)
{
    CostModel *model = ARENA_NEW(arena, CostModel);
    /* A team breaks even at about half the least work that is offered one. */
    *model =
        (CostModel){count, 1 + (double)sites->min_work / 2, ARENA_ARRAY(arena, LoopCost, count)};
    const Body *body = root->loop->body;
    double large = symbolic_depth(arena, body->range) > 1 ? LARGE_TRIPS : LARGE_SINGLE_TRIPS;
    if (sites->min_work > DEFAULT_MIN_WORK)
        large *= (double)sites->min_work / DEFAULT_MIN_WORK;
    for (size_t i = 0; i < count; i++) {
        const Site *site = sites->all.items[root->number + i];
        const Range *range = map_get(&body->range_of_loop, site->loop);
        LoopCost *loop = &model->loops[i];
        loop->parent = i && site->parent ? site->parent->number - root->number : 0;
        if (!range)
            continue; /* under sizeof, it never runs */
        const Trips trips = count_trips(arena, range);
        loop->trips = sites->min_work == 0 ? CORES : trips.scale * (trips.symbolic ? large : 1);
        loop->work = range->work;
    }
    return model;
}

static double loop_time(const CostModel *model, const LoopCost *loop, const Choice *choice)
{
    const double serial = loop->trips * (loop->work + loop->inner_time);
    const double threads = loop->trips > CORES ? CORES : loop->trips > 1 ? loop->trips : 1;
    switch (choice->option->kind) {
    case OPTION_SIMD:
        return serial / LANES;
    case OPTION_THREADS:
        return model->team_start + serial / threads;
    case OPTION_THREADS_SIMD:
        return model->team_start + serial / threads / LANES;
    case OPTION_KERNEL:
        return serial / (CORES * LANES * KERNEL_GAIN);
    default:
        return serial;
    }
}

double predict_time(CostModel *model, const Choice *choices)
{
    for (size_t i = 0; i < model->count; i++)
        model->loops[i].inner_time = 0;
    for (size_t i = model->count - 1; i > 0; i--)
        model->loops[model->loops[i].parent].inner_time +=
            loop_time(model, &model->loops[i], &choices[i]);
    return 1 + loop_time(model, &model->loops[0], &choices[0]);
}
