#include "analysis/stencil/stencil.h"

#include "analysis/expression.h"
#include "analysis/stencil/finder.h"
#include "ast/print.h"

/* In a grid of fewer rows, the two borders would seem to depend on each other. */
enum { LEAST_ROWS = 4, MAX_CONTACTS = 400, MAX_REPEATED_TRIPS = 32 };

void refuse_stencil(Finder *finder, const char *format, ...)
{
    if (finder->stencil->reason)
        return;
    va_list arguments;
    va_start(arguments, format);
    finder->stencil->reason = vformat_string(finder->arena, format, arguments);
    va_end(arguments);
}

const char *contact_text(const Finder *finder, const Contact *contact)
{
    return print_excerpt(unit_of(finder->analysis, contact->access.callee), contact->access.node);
}

/* In a factorization, the loops just inside start or end at the outer index. */
static bool has_fixed_sweeps(const Range *steps)
{
    FOR_EACH(const Range *const, child, steps->children)
        if (!poly_is_invariant((*child)->low) || !poly_is_invariant((*child)->high))
            return false;
    return steps->children.count > 0;
}

/* This spares most loops a second reading. */
static bool may_be_time_loop(const Finder *finder)
{
    const Loop *loop = finder->stencil->loop;
    const Body *body = loop->body;
    if (!body->obstacle)
        return !is_parallel(loop->proof) && has_fixed_sweeps(body->range);
    return (body->has_own_counter || finder->stencil->has_interruptions) &&
           (loop->children.count || holds_kind(loop_statement(loop), NODE_CALL));
}

static void list_contacts(Finder *finder)
{
    const Body *body = finder->stencil->body;
    FOR_EACH(const Event, event, body->events) {
        if (event->kind != EVENT_ACCESS)
            continue;
        Contact contact = {body->accesses.items[event->access], event, {0}};
        contact.access.node = event->where.node;
        contact.access.callee = event->where.callee;
        VEC_PUSH(finder->arena, finder->contacts, contact);
    }
}

static void check_loop(Finder *finder)
{
    Stencil *stencil = finder->stencil;
    const Body *body = stencil->body;
    Proof hazards = {.guard = stencil->guard};
    check_hazards(finder->analysis, body, &hazards);
    if (hazards.reason)
        refuse_stencil(finder, "%s", hazards.reason);
    if (body->premises.count || body->assertions.count)
        refuse_stencil(finder, "some of what it does is known only by a check or an assertion");
    if (body->static_local)
        refuse_stencil(finder, "it declares a static variable");
}

/* Tiles beyond these bounds would still be run, so it does not matter what they rest on. */
static void measure_grid(Finder *finder)
{
    Arena *arena = finder->arena;
    Stencil *stencil = finder->stencil;
    for (int d = 0; d < stencil->dimensions; d++) {
        const Assumption *ignored = NULL;
        const Poly *high = poly_extreme(arena, stencil->axes[d]->high, GREATEST, &ignored);
        stencil->lows[d] = poly_extreme(arena, stencil->axes[d]->low, LEAST, &ignored);
        stencil->lengths[d] = poly_offset(arena, poly_subtract(arena, high, stencil->lows[d]), 1);
        if (!guard_admit(&stencil->guard, stencil->lows[d]) ||
            !guard_not_negative(&stencil->guard,
                                poly_offset(arena, stencil->lengths[d], -LEAST_ROWS)))
            refuse_stencil(finder, "the size of its grid cannot be checked beforehand");
    }
}

/* It may be too large, as when only some fields of a struct are used. */
static int64_t count_cell_bytes(const Finder *finder)
{
    const Range *row = finder->stencil->axes[0];
    Map seen = {0};
    int64_t bytes = 0;
    FOR_EACH(const Contact, contact, finder->contacts) {
        const Place *place = contact->access.place;
        if (!contact->cuts[0] || contact->cuts[0]->kind != CUT_LOOP || !base_key(place->base) ||
            !contact->access.range || contact->access.range->depth < row->depth ||
            place_is_invariant(place) || place->is_vague || place->type->kind == TYPE_POINTER ||
            map_get(&seen, base_key(place->base)))
            continue;
        map_set(finder->arena, &seen, base_key(place->base), contact);
        while (place->field)
            place = place->outer;
        bytes += type_size(place->type) > 0 ? type_size(place->type) : 0;
    }
    /* Both buffers may be in one array. */
    const int64_t least = 2 * (int64_t)sizeof(float);
    return bytes > least ? bytes : least;
}

/* Each window would run all of a loop that is no part of a sweep. */
static bool repeats_long_loop(const Finder *finder, const Range *outer)
{
    FOR_EACH(const Range *const, range, outer->children) {
        const Node *loop = (*range)->loop ? (*range)->loop->node : NULL;
        bool is_in_sweep = false;
        FOR_EACH(const Contact, contact, finder->contacts) {
            const Cut *cut = contact->cuts[0];
            is_in_sweep |=
                cut && (cut->kind == CUT_COPY
                            ? !loop
                            : cut->node == loop || range_encloses(*range, contact->access.range));
        }
        int64_t extent = 0;
        const Poly *span =
            poly_fold(finder->arena, range_extent(finder->arena, *range), CONSTANT_NAMED);
        if (!is_in_sweep && (!poly_is_constant(span, &extent) || extent >= MAX_REPEATED_TRIPS ||
                             repeats_long_loop(finder, *range)))
            return true;
    }
    return false;
}

/* Cutting fewer dimensions asks less of the step, so each attempt starts afresh. */
static Stencil *attempt(const Finder *start, int cut_dimensions)
{
    Finder finder = *start;
    Stencil *stencil = finder.stencil = arena_copy(finder.arena, start->stencil, sizeof *stencil);
    stencil->cut_dimensions = cut_dimensions;
    stencil->guard = guard_copy(&stencil->guard);
    finder.contacts.items =
        arena_copy(finder.arena, finder.contacts.items, finder.contacts.count * sizeof(Contact));
    find_cuts(&finder);
    if (!stencil->reason)
        find_lags(&finder);
    if (repeats_long_loop(&finder, stencil->body->range))
        refuse_stencil(&finder, "each tile would repeat a loop that is no sweep");
    stencil->cell_bytes = count_cell_bytes(&finder);
    guard_simplify(&stencil->guard);
    return stencil;
}

static Finder begin_finding(Analysis *analysis, const Loop *loop, InterruptionKind kind)
{
    Stencil *stencil = ARENA_NEW(analysis->arena, Stencil);
    *stencil = (Stencil){analysis, loop, .guard = guard_new(analysis->unit)};
    Finder finder = {stencil, analysis, analysis->arena, *loop,
                     .omissions = ARENA_NEW(analysis->arena, Omissions)};
    find_interruptions(&finder, kind);
    return finder;
}

static bool is_plain_read(const Node *node)
{
    return variable_of(node) || node->kind == NODE_INDEX || node->kind == NODE_MEMBER ||
           (node->kind == NODE_UNARY && node->op == TOKEN_STAR);
}

/* A bubble sort has the subscripts of a stencil, but only moves some elements along their array. */
static bool is_exchange(const Finder *finder)
{
    FOR_EACH(const Contact, contact, finder->contacts) {
        const Access *access = &contact->access;
        if (!access->writes || place_is_invariant(access->place))
            continue;
        const Node *store = consumer_of(access->node);
        if (access->is_certain || !is_plain_assignment(store) ||
            !is_plain_read(node_strip(store->assign.value)))
            return false;
    }
    return true;
}

static const Stencil *unless_exchange(const Finder *finder, const Stencil *stencil)
{
    return stencil->reason && is_exchange(finder) ? NULL : stencil;
}

static const Stencil *finish_finding(Finder finder)
{
    static void (*const steps[])(Finder *) = {check_loop, measure_grid, find_state,
                                              keep_arrays_apart};
    Stencil *stencil = finder.stencil;
    if (!may_be_time_loop(&finder))
        return NULL;
    find_gauges(&finder);
    Body *body = read_time_steps(finder.analysis, stencil->loop, finder.omissions);
    if (body->obstacle || body->accesses.count > MAX_CONTACTS || !has_fixed_sweeps(body->range))
        return NULL;
    FOR_EACH(const Function *const, callee, finder.omitted_callees)
        VEC_PUSH(finder.arena, body->callees, *callee);
    stencil->body = finder.reread.body = body;
    list_contacts(&finder);
    find_rings(&finder);
    if (!find_axes(&finder))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(steps) && !stencil->reason; i++)
        steps[i](&finder);
    if (stencil->reason)
        return unless_exchange(&finder, stencil);
    stencil->has_recurrence =
        !is_independent_in_step(&finder, stencil->axes[stencil->dimensions - 1]);
    const Stencil *in_strips = stencil->dimensions > 2 ? attempt(&finder, 2) : NULL;
    if (in_strips && !in_strips->reason)
        return in_strips;
    const Stencil *in_rows = attempt(&finder, 1);
    finder.has_flat_loops = in_rows->reason && stencil->dimensions > 1 && finder.axes[0].level == 0;
    const Stencil *flat = finder.has_flat_loops ? attempt(&finder, 1) : NULL;
    return flat && !flat->reason ? flat : unless_exchange(&finder, in_rows);
}

const Stencil *find_stencil(Analysis *analysis, const Loop *loop)
{
    if (!node_is_loop(loop->node))
        return NULL; /* its function was not parsed */
    const Finder first = begin_finding(analysis, loop, INTERRUPT_IF_NEEDED);
    const size_t needed = first.omissions->statements.count;
    const Stencil *stencil = finish_finding(first);
    if (!stencil || !stencil->reason)
        return stencil;
    const Finder second = begin_finding(analysis, loop, INTERRUPT_IF_RARE);
    const Stencil *other =
        second.omissions->statements.count > needed ? finish_finding(second) : NULL;
    return other && !other->reason ? other : stencil;
}
