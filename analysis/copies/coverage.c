#include "analysis/copies/coverage.h"

#include "analysis/memory/footprint.h"

enum { SOLVER_BUDGET = 20000, MAX_UNCOVERED = 32 };

typedef struct {
    Containment containment;
    const Body *body;
    Base base;
    bool may_add_checks;
    bool only_writes;       /* on a first pass over a loop, to learn what each iteration writes */
    const Section *carried; /* from earlier iterations of the inner loops around this point */
    Coverage coverage;
} Replay;

static const Section *replay_events(Replay *replay, uint32_t begin, uint32_t end,
                                    const Section *written);

/* A store to one lane has the whole vector for its place. */
static bool writes_all_of_its_place(const Access *access)
{
    const Type *type = access->place->type;
    return access->is_untyped || !type || type->kind != TYPE_VECTOR ||
           access->node->type->kind == TYPE_VECTOR;
}

static const Section *joined(Arena *arena, const Section *front, const Section *back)
{
    for (; front; front = front->next) {
        Section *copy = arena_copy(arena, front, sizeof *front);
        copy->next = back;
        back = copy;
    }
    return back;
}

static void check_read(Replay *replay, const Access *read, const Section *written)
{
    Containment *containment = &replay->containment;
    Guard *guard = containment->guard;
    if (is_within(containment, read, written, false))
        return;
    const size_t mark = guard->checks.count;
    if ((replay->carried || replay->may_add_checks) &&
        is_within(containment, read, joined(guard->arena, replay->carried, written),
                  replay->may_add_checks))
        return;
    guard->checks.count = mark;
    VEC_PUSH(guard->arena, replay->coverage.uncovered, read);
}

static const Section *replay_access(Replay *replay, uint32_t time, const Section *written)
{
    const Access *access = &replay->body->accesses.items[replay->body->events.items[time].access];
    if (!base_equal(access->place->base, replay->base))
        return written;
    if (!access->writes) {
        if (!replay->only_writes)
            check_read(replay, access, written);
        return written;
    }
    if (!writes_all_of_its_place(access) || is_within(&replay->containment, access, written, false))
        return written;
    return sections_add(replay->containment.guard->arena, written, access->place, time);
}

/* What is written after a `continue` or a `return` covers the reads after it, but no more. */
static const Section *replay_part(Replay *replay, uint32_t opening, const Section *written)
{
    const Event *event = &replay->body->events.items[opening];
    const Section *after = replay_events(replay, opening + 1, event->end, written);
    return event->first_jump ? sections_before(after, written, event->first_jump) : after;
}

static void count_accesses(const Replay *replay, uint32_t opening, bool *reads, bool *writes)
{
    const Event *events = replay->body->events.items;
    for (const Event *event = &events[opening]; event < &events[events[opening].end]; event++) {
        const Access *access =
            event->kind == EVENT_ACCESS ? &replay->body->accesses.items[event->access] : NULL;
        if (access && base_equal(access->place->base, replay->base))
            *(access->writes ? writes : reads) = true;
    }
}

static const Section *replay_loop(Replay *replay, uint32_t opening, const Section *written)
{
    Arena *arena = replay->containment.guard->arena;
    const Event *event = &replay->body->events.items[opening];
    const Range *range = event->range;
    bool reads = false, writes = false;
    count_accesses(replay, opening, &reads, &writes);
    if (!writes && (!reads || replay->only_writes))
        return written;
    const Section *carried = replay->carried;
    if (reads && writes && !replay->only_writes && range->index[FIRST]) {
        replay->only_writes = true;
        const Section *each_time = replay_part(replay, opening, written);
        replay->only_writes = false;
        const Poly *previous =
            poly_subtract(arena, poly_atom(arena, range->index[FIRST]), range->step);
        const Section *earlier = sections_over(arena, each_time, written, range, previous, opening);
        for (; earlier != written; earlier = earlier->next) {
            Section *copy = arena_copy(arena, earlier, sizeof *earlier);
            copy->next = replay->carried;
            replay->carried = copy;
        }
    }
    const Section *each_time = replay_part(replay, opening, written);
    replay->carried = carried;
    if (!range->is_exact)
        return written;
    return sections_over(arena, each_time, written, range,
                         range->counts_up ? range->high : range->low, event->end - 1);
}

static const Section *replay_events(Replay *replay, uint32_t begin, uint32_t end,
                                    const Section *written)
{
    Arena *arena = replay->containment.guard->arena;
    for (uint32_t time = begin; time < end && replay->coverage.uncovered.count <= MAX_UNCOVERED;) {
        const Event *event = &replay->body->events.items[time];
        if (event->kind == EVENT_ACCESS) {
            written = replay_access(replay, time++, written);
            continue;
        }
        if (event->kind == EVENT_CHOICE) {
            const Section *then = replay_events(replay, time + 1, event->middle, written);
            const Section *otherwise = replay_events(replay, event->middle, event->end, written);
            written = sections_common(arena, then, otherwise, written, event->end - 1);
        } else {
            written =
                (event->kind == EVENT_LOOP ? replay_loop : replay_part)(replay, time, written);
        }
        time = event->end;
    }
    return written;
}

Coverage find_coverage(const Analysis *analysis, const Body *body, const Range *unit, Base base,
                       Guard *guard, bool may_add_checks)
{
    Replay replay = {
        {analysis, guard, SOLVER_BUDGET}, body, base, may_add_checks, .only_writes = false};
    FOR_EACH(const Access, access, body->accesses)
        if (base_equal(access->place->base, base) &&
            (!range_encloses(unit, access->range) || !guard_access(guard, access))) {
            replay.coverage.is_incomplete = true;
            return replay.coverage;
        }
    uint32_t opening = 0;
    while (body->events.items[opening].kind != EVENT_LOOP ||
           body->events.items[opening].range != unit)
        opening++;
    replay.coverage.written = replay_part(&replay, opening, NULL);
    replay.coverage.is_incomplete = replay.coverage.uncovered.count > MAX_UNCOVERED;
    return replay.coverage;
}

bool last_iteration_covers(const Analysis *analysis, const Body *body, const Range *unit, Base base,
                           const Coverage *coverage, Guard *guard)
{
    Containment containment = {analysis, guard, SOLVER_BUDGET};
    const Section *last = coverage->written;
    for (const Range *range = unit; range; range = range->parent)
        last = sections_at_end(guard->arena, last, range);
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && base_equal(access->place->base, base) &&
            !is_within(&containment, access, last, true))
            return false;
    return guard_runs(guard, unit);
}
