#include "transform/restructure/price.h"

#include <math.h>

/* In cycles. */
static const double ACCESS = 0.4, FAR_ACCESS = 0.8, LOOP_ENTRY = 8, VECTOR_ENTRY = 14;
static const double SUM_LATENCY = 3.5, SUM_EXIT = 30, ITERATION = 0.3, OVERLAPPED_ITERATIONS = 40;

/* What a core can fetch in a cycle when each level of cache misses, in bytes. */
static const double BANDWIDTH[CACHE_LEVELS] = {64, 24, 12};

/* A short run of bytes gets no help from the prefetcher, and may miss in the TLB. In cycles. */
static const double RUN_START[CACHE_LEVELS] = {0, 6, 16};

/* A leaf, with the loops on the way to it. */
typedef struct {
    const Part *leaf;
    int count;
    Part *path[MAX_PATH];
    double trips[MAX_PATH];
    const Range *walked[MAX_PATH]; /* the statement's loop that each stands for, or NULL */
    double share;
    double cycles; /* of all its instances */
} View;

typedef struct {
    Arena *arena;
    const Profile *profile;
    VEC(View) views;
    double cores;
    bool places_threads;
    double slowdown; /* of the arithmetic, once memory is counted too */
} Pricer;

/* A diagonal or a fused loop counts for the one below it that is worked out from it. */
static const Range *counted_variable(const View *view, int depth)
{
    const Range *variable = view->path[depth]->variable;
    if (variable->loop ? range_encloses(variable, view->leaf->statement->range)
                       : tile_size(variable) != 0)
        return variable;
    for (int below = depth + 1; below < view->count; below++)
        if (poly_mentions(view->path[below]->value, variable->index[FIRST]))
            return view->path[below]->variable;
    return NULL;
}

static void count_trips_on_path(const Profile *profile, View *view)
{
    double left[MAX_LOOP_DEPTH];
    for (const Range *range = view->leaf->statement->range; range; range = range->parent)
        left[range->depth] = average_trips(profile, range);
    for (int depth = 0; depth < view->count; depth++) {
        const Part *part = view->path[depth];
        const Range *variable =
            part->kind == PART_LOOP && !part->value ? counted_variable(view, depth) : NULL;
        const Range *walked = variable && variable->loop ? variable : NULL;
        FOR_EACH(const Tiling, tiling, view->leaf->tilings)
            walked = tiling->tile == variable ? tiling->walked : walked;
        view->walked[depth] = walked;
        view->trips[depth] = 1;
        if (walked) {
            view->trips[depth] =
                fmax(1, left[walked->depth] / fmax(1, (double)tile_size(variable)));
            left[walked->depth] /= view->trips[depth];
        }
    }
}

/* How often the part at that depth is entered for the leaf's sake. */
static double entries(const View *view, int depth)
{
    double count = view->share;
    while (depth-- > 0)
        count *= view->trips[depth];
    return count;
}

static bool is_rewritten_in(const Pricer *pricer, const Part *loop, const Touch *read)
{
    FOR_EACH(const View, view, pricer->views)
        FOR_EACH(const Touch, write, view->leaf->statement->touches)
            if (write->writes && base_equal(write->access.place->base, read->access.place->base) &&
                part_holds(loop, view->leaf) &&
                (!same_target(write, read) ||
                 step_of(pricer->profile, view->leaf, write, loop) == STEP_NONE))
                return true;
    return false;
}

/* Each iteration of the innermost loop that carries anything waits for the one before it. */
static double chain_cycles(const Pricer *pricer, const View *view)
{
    int depth = view->count - 1;
    while (depth >= 0 && (!view->path[depth]->carriage || view->path[depth]->is_unrolled))
        depth--;
    if (depth < 0)
        return 0;
    const Part *loop = view->path[depth];
    double latency = 0;
    FOR_EACH(const Touch, touch, view->leaf->statement->touches)
        if (touch->reads && (loop->carriage == CARRIES_ORDER || touch->writes) &&
            is_rewritten_in(pricer, loop, touch))
            latency = fmax(latency, touch_profile(pricer->profile, view->leaf, touch)->latency);
    /* The processor overlaps the end of one short chain with the start of an independent one. */
    if (!loop->parent->carriage)
        latency *= view->trips[depth] / (view->trips[depth] + OVERLAPPED_ITERATIONS);
    /* Jammed rows that feed each other do so through memory, which takes about as long again. */
    const bool is_tangled = view->leaf->parent->is_unrolled && view->leaf->parent->carriage;
    return latency * entries(view, depth + 1) * (is_tangled ? 2.2 : 1);
}

/* Compilers put such a loop in lanes unasked, if the sums are in variables. */
static bool sums_integers(const Pricer *pricer, const Part *loop)
{
    bool does = loop->carriage == CARRIES_SUMS && is_innermost(loop);
    FOR_EACH(const View, view, pricer->views) {
        const Statement *statement = view->leaf->statement;
        if (!does || !part_holds(loop, view->leaf))
            continue;
        does = pricer->profile->statements[statement->number].flow != FLOW_SCALAR;
        FOR_EACH(const Touch, touch, statement->touches)
            does &= !touch->reduction ||
                    (type_is_integer(touch->access.node->type) &&
                     (touch->access.names_scalar || buffer_for(view->leaf, touch)));
    }
    return does;
}

static double lanes_of(const Pricer *pricer, const View *view, int depth)
{
    const StatementProfile *statement = &pricer->profile->statements[view->leaf->statement->number];
    const Running running = view->path[depth]->facts.running;
    if (running != RUN_IN_LANES && running != RUN_IN_LANES_IF_ABLE &&
        !sums_integers(pricer, view->path[depth]))
        return 1;
    const double lanes = (double)pricer->profile->machine->vector_bytes / statement->widest;
    return fmax(1, fmin(view->trips[depth], statement->flow == FLOW_BRANCHES ? lanes / 2 : lanes));
}

/* Lanes must be filled one by one. And the prefetcher and the TLB keep up with only so many rows at
 * a time, though with more where those are swapped with the rows of another square. */
static double far_access(const Pricer *pricer, const View *view, int innermost, const Touch *touch)
{
    enum { FEW_ROWS = 16, MIRRORED_ROWS = 64, ROW_BYTES = 1024 };
    const Range *walked = view->walked[innermost];
    const bool crosses_rows =
        walked &&
        touch_profile(pricer->profile, view->leaf, touch)->strides[walked->depth] >= ROW_BYTES;
    if (crosses_rows &&
        view->trips[innermost] > (pricer->profile->is_mirror ? MIRRORED_ROWS : FEW_ROWS))
        return 1.5 * FAR_ACCESS;
    return lanes_of(pricer, view, innermost) > 1 ? FAR_ACCESS : ACCESS;
}

/* For all instances; unrolled loops that do not move the touch share it. */
static double access_cycles(const Pricer *pricer, const View *view, int innermost,
                            const Touch *touch)
{
    const Profile *profile = pricer->profile;
    const Step step = step_of(profile, view->leaf, touch, view->path[innermost]);
    double count = entries(view, view->count) * (touch->reads + touch->writes);
    for (int depth = innermost + 1; depth < view->count; depth++)
        if (view->path[depth]->is_unrolled &&
            step_of(profile, view->leaf, touch, view->path[depth]) == STEP_NONE)
            count /= view->trips[depth];
    return step == STEP_FAR    ? count * far_access(pricer, view, innermost, touch)
           : step == STEP_NEXT ? count * ACCESS / lanes_of(pricer, view, innermost)
           : touch->writes && !touch->access.names_scalar && !buffer_for(view->leaf, touch)
               ? count * ACCESS
               : 0;
}

static double copy_cycles(const View *view, int depth)
{
    double cycles = 0;
    FOR_EACH(const Buffer *const, copy, view->path[depth]->facts.copies) {
        double each =
            (*copy)->leaf == view->leaf ? ((*copy)->loads + (*copy)->stores) * FAR_ACCESS : 0;
        FOR_EACH(const Axis, axis, (*copy)->axes)
            for (int below = depth; below < view->count; below++)
                each *= view->walked[below] == axis->loop->variable ? view->trips[below] : 1;
        /* A sum that is held through an unrolled loop is counted among the accesses. */
        cycles += view->path[depth]->is_unrolled ? 0 : each * entries(view, depth);
    }
    return cycles;
}

static double arithmetic_cycles(const Pricer *pricer, const View *view)
{
    int innermost = view->count - 1;
    while (innermost > 1 && (view->path[innermost]->kind != PART_LOOP ||
                             view->path[innermost]->value || view->path[innermost]->is_unrolled))
        innermost--;
    const Statement *statement = view->leaf->statement;
    const Part *loop = view->path[innermost];
    const double lanes = lanes_of(pricer, view, innermost);
    double cycles =
        pricer->profile->statements[statement->number].cycles / lanes * entries(view, view->count) +
        ITERATION / lanes * entries(view, innermost + 1);
    FOR_EACH(const Touch, touch, statement->touches)
        cycles += access_cycles(pricer, view, innermost, touch);
    if (lanes > 1 && loop->carriage == CARRIES_SUMS)
        cycles = fmax(cycles, SUM_LATENCY / lanes * entries(view, view->count)) +
                 SUM_EXIT * entries(view, innermost);
    else
        cycles = fmax(cycles, chain_cycles(pricer, view));
    for (int depth = 0; depth < view->count; depth++) {
        const Part *part = view->path[depth];
        cycles += copy_cycles(view, depth);
        if (part->kind == PART_LOOP && !part->value && !part->is_unrolled &&
            !(is_point_loop(part) && is_always_short(pricer->profile, part->variable)))
            cycles += entries(view, depth) / (double)part->children.count *
                      (part == loop && lanes > 1 ? VECTOR_ENTRY : LOOP_ENTRY);
    }
    return cycles;
}

typedef struct {
    double bytes;
    double fetched, runs; /* these two allow for the leaf's share */
} Volume;

/* What a touch covers in one run of the part at that depth. */
static Volume volume_of(const Pricer *pricer, const View *view, int depth, const Touch *touch)
{
    const TouchProfile *own = touch_profile(pricer->profile, view->leaf, touch);
    const double line = (double)pricer->profile->machine->line_bytes;
    double extents[MAX_LOOP_DEPTH] = {1, 1, 1, 1, 1}, run = own->size, runs = 1;
    for (; depth < view->count; depth++)
        if (view->walked[depth] && own->strides[view->walked[depth]->depth] > 0)
            extents[view->walked[depth]->depth] *= view->trips[depth];
    for (;;) {
        int nearest = -1;
        for (int i = 0; i < MAX_LOOP_DEPTH; i++)
            if (extents[i] > 1 && (nearest < 0 || own->strides[i] < own->strides[nearest]))
                nearest = i;
        if (nearest < 0)
            break;
        if (own->strides[nearest] <= run + line)
            run += own->strides[nearest] * (extents[nearest] - 1);
        else
            runs *= extents[nearest];
        extents[nearest] = 1;
    }
    run = fmax(run, line);
    return (Volume){runs * run, runs * run * view->share, runs * view->share};
}

/* Of the part at `depth`, with the loops from `from` on running. An array counts once. */
static Volume footprint(const Pricer *pricer, const Part *part, int depth, int from)
{
    enum { MAX_BASES = 32 };
    const void *bases[MAX_BASES];
    Volume volumes[MAX_BASES] = {{0}}, total = {0};
    int count = 0;
    FOR_EACH(const View, view, pricer->views) {
        if (depth >= view->count || view->path[depth] != part)
            continue;
        FOR_EACH(const Touch, touch, view->leaf->statement->touches) {
            int slot = 0;
            while (slot < count && bases[slot] != base_key(touch->access.place->base))
                slot++;
            if (touch->temporary || slot == MAX_BASES)
                continue;
            bases[slot] = base_key(touch->access.place->base);
            count += slot == count;
            const Volume own = volume_of(pricer, view, from, touch);
            volumes[slot] = (Volume){fmax(volumes[slot].bytes, own.bytes),
                                     fmax(volumes[slot].fetched, own.fetched),
                                     fmax(volumes[slot].runs, own.runs)};
        }
    }
    while (count-- > 0)
        total = (Volume){total.bytes + volumes[count].bytes, total.fetched + volumes[count].fetched,
                         total.runs + volumes[count].runs};
    return total;
}

/* Of the leaves under the part, the one that takes longest. */
static const View *main_view(const Pricer *pricer, const Part *part, int depth, double *cycles)
{
    const View *longest = NULL;
    *cycles = 0;
    FOR_EACH(const View, view, pricer->views) {
        if (depth >= view->count || view->path[depth] != part)
            continue;
        longest = !longest || view->cycles > longest->cycles ? view : longest;
        *cycles += view->cycles;
    }
    return longest;
}

/* For one run of the part, and the levels of cache below `levels`. */
static double memory_cycles(const Pricer *pricer, const Part *part, int depth, int levels)
{
    double cycles = 0, ignored = 0;
    const View *view = main_view(pricer, part, depth, &ignored);
    if (!view || !levels)
        return 0;
    const double iteration = footprint(pricer, part, depth, depth + 1).bytes;
    const Volume whole = footprint(pricer, part, depth, depth);
    for (;
         levels && (part->kind == PART_LEAF ||
                    iteration <= 0.75 * (double)pricer->profile->machine->cache_bytes[levels - 1]);
         levels--)
        cycles += whole.fetched / BANDWIDTH[levels - 1] + whole.runs * RUN_START[levels - 1];
    FOR_EACH(Part *const, child, part->children)
        cycles += view->trips[depth] * memory_cycles(pricer, *child, depth + 1, levels);
    return cycles;
}

static void clear_threads(Part *part)
{
    if (part->facts.running >= RUN_ON_THREADS)
        part->facts.running = RUN_IN_TURN;
    FOR_EACH(Part *const, child, part->children)
        clear_threads(*child);
}

/* Two loops over tiles can be shared out as one. A wave is at most as long as the shorter side. */
static double shared_trips(const View *view, int depth)
{
    const Part *loop = view->path[depth], *inner = view->path[depth + 1];
    if (inner->value && tile_size(inner->variable))
        return view->trips[depth] * view->trips[depth - 1] /
               (view->trips[depth] + view->trips[depth - 1] - 1);
    const bool collapses = loop->children.count == 1 && can_share_out(inner) && !inner->carriage &&
                           tile_size(loop->variable) && tile_size(inner->variable);
    return view->trips[depth] * (collapses ? view->trips[depth + 1] : 1);
}

static double threaded_cycles(const Pricer *pricer, Part *part, int depth)
{
    double own = 0, inside = 0;
    const View *view = main_view(pricer, part, depth, &own);
    own *= pricer->slowdown;
    if (!view || part->kind == PART_LEAF)
        return own;
    FOR_EACH(Part *const, child, part->children)
        inside += threaded_cycles(pricer, *child, depth + 1);
    if (pricer->places_threads ? !can_share_out(part) : part->facts.running != RUN_ON_THREADS)
        return inside;
    const double trips = shared_trips(view, depth);
    const double starts = entries(view, depth) / view->share;
    const double here = own * fmin(1, fmax(1, trips / pricer->cores + 0.5) / trips) +
                        starts * (double)pricer->profile->machine->team_start;
    if (!pricer->places_threads)
        return here;
    if (here >= inside)
        return inside;
    clear_threads(part);
    part->facts.running = RUN_ON_THREADS;
    return here;
}

/* The two overlap, but not wholly. */
static double overlapped(double arithmetic, double memory)
{
    return fmax(arithmetic, memory) + fmin(arithmetic, memory) / 2;
}

static double ideal_cycles(const Pricer *pricer, const Part *root)
{
    const Volume whole = footprint(pricer, root, 0, 0);
    double arithmetic = 0, memory = 0;
    for (int level = 0; level < CACHE_LEVELS; level++)
        memory += whole.fetched / BANDWIDTH[level] + whole.runs * RUN_START[level];
    FOR_EACH(const View, view, pricer->views) {
        const Statement *statement = view->leaf->statement;
        const StatementProfile *own = &pricer->profile->statements[statement->number];
        const double lanes = own->flow == FLOW_SCALAR
                                 ? 1
                                 : (double)pricer->profile->machine->vector_bytes / own->widest;
        arithmetic += entries(view, view->count) *
                      (own->cycles + ACCESS * (double)statement->touches.count / 2) /
                      fmax(1, lanes);
    }
    return overlapped(arithmetic, memory);
}

static double count_teams(const Pricer *pricer, const Part *part, int depth)
{
    double teams = 0, ignored = 0;
    if (part->facts.running == RUN_ON_THREADS) {
        const View *view = main_view(pricer, part, depth, &ignored);
        return entries(view, depth) / view->share;
    }
    FOR_EACH(Part *const, child, part->children)
        teams += count_teams(pricer, *child, depth + 1);
    return teams;
}

static int count_missed_levels(const Pricer *pricer, const Part *root)
{
    const double bytes =
        pricer->profile->starts_warm ? footprint(pricer, root, 0, 0).bytes : INFINITY;
    int levels = 0;
    while (levels < CACHE_LEVELS && bytes > (double)pricer->profile->machine->cache_bytes[levels])
        levels++;
    return levels;
}

Price price_tree(const Profile *profile, Part *root, int64_t cores, bool places_threads)
{
    Arena scratch = {0};
    Pricer pricer = {&scratch, profile, .cores = (double)cores, .places_threads = places_threads};
    const Parts leaves = list_leaves(&scratch, root);
    FOR_EACH(Part *const, leaf, leaves) {
        View view = {.leaf = *leaf, .share = (*leaf)->share};
        if ((*leaf)->edge)
            view.share *= fmin(1, (*leaf)->edge_width / average_trips(profile, (*leaf)->edge));
        view.count = find_path(*leaf, view.path);
        count_trips_on_path(profile, &view);
        VEC_PUSH(&scratch, pricer.views, view);
    }
    double arithmetic = 1;
    FOR_EACH(View, view, pricer.views) {
        view->cycles = arithmetic_cycles(&pricer, view);
        arithmetic += view->cycles;
    }
    const double memory = memory_cycles(&pricer, root, 0, count_missed_levels(&pricer, root));
    const double serial = overlapped(arithmetic, memory);
    pricer.slowdown = serial / arithmetic;
    const double threaded = threaded_cycles(&pricer, root, 0);
    const Price price = {serial, threaded, count_teams(&pricer, root, 0),
                         ideal_cycles(&pricer, root)};
    arena_free(&scratch);
    return price;
}
