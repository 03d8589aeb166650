#include "analysis/memory/tables.h"

#include "analysis/assertions/trusted.h"
#include "analysis/memory/footprint.h"

enum { MAX_LOOKUPS = 4, MAX_BOUNDS_SEARCHED = 256 };

/* The atoms of one side that are entries of one table. */
typedef struct {
    int count, searched;
    const Atom *atoms[MAX_LOOKUPS];
} Lookups;

static const Place *table_of(const Atom *atom)
{
    const Place *entry = atom->range ? atom->range->source : NULL;
    return entry && place_is_element(entry) && place_is_invariant(entry->outer) &&
                   entry->base.kind != BASE_ROWS && poly_follows_indices(entry->index) &&
                   atom->type->bits < 64 + !atom->type->is_unsigned
               ? entry->outer
               : NULL;
}

const Place *index_array_of(const Place *place)
{
    for (; place->outer; place = place->outer)
        if (place->index)
            FOR_EACH_ATOM(atom, place->index)
                if (table_of(atom))
                    return table_of(atom);
    return NULL;
}

/* Also those in the bounds of the indices. The first that is met chooses the table. */
static void find_lookups(Lookups *lookups, const Place **table, const Poly *poly)
{
    if (!poly || lookups->searched++ > MAX_BOUNDS_SEARCHED)
        return;
    FOR_EACH_ATOM(atom, poly) {
        if (atom->range && !atom->range->is_value) {
            find_lookups(lookups, table, atom->range->low);
            find_lookups(lookups, table, atom->range->high);
        }
        if (!*table)
            *table = table_of(atom);
        bool is_new = table_of(atom) && place_equal(table_of(atom), *table);
        for (int i = 0; i < lookups->count; i++)
            is_new &= lookups->atoms[i] != atom;
        if (is_new && lookups->count < MAX_LOOKUPS)
            lookups->atoms[lookups->count++] = atom;
    }
}

static bool is_written(const Body *body, const Place *table)
{
    FOR_EACH(const Access, access, body->accesses)
        if (access->writes && base_equal(access->place->base, table->base) &&
            !places_plainly_differ(access->place, table))
            return true;
    return false;
}

/* Adds what the property says of each entry of the first side with each of the second. */
static void add_consequences(System *system, const Lookups *lookups, CheckKind property)
{
    Arena *arena = system->arena;
    for (int a = 0; a < lookups[FIRST].count; a++)
        for (int b = 0; b < lookups[SECOND].count; b++) {
            const Atom *first = lookups[FIRST].atoms[a], *second = lookups[SECOND].atoms[b];
            const Poly *values = poly_subtract(arena, poly_atom(arena, first),
                                               poly_atom(arena, second->range->index[SECOND]));
            const Poly *positions =
                poly_subtract(arena, first->range->source->index,
                              poly_on_side(arena, second->range->source->index, SECOND));
            if (property == CHECK_INJECTIVE) {
                if (system_implies(system, values) &&
                    system_implies(system, poly_scale(arena, values, -1)))
                    system_add_zero(system, positions);
                continue;
            }
            for (int sign = -1; sign <= 1; sign += 2)
                if (system_implies(system, poly_scale(arena, positions, sign)))
                    system_add_not_negative(system, poly_scale(arena, values, sign));
        }
}

static bool follows_from(Arena *scratch, const Pair *pair, const Lookups *lookups,
                         CheckKind property, const Assumption **assumptions)
{
    for (Side later = FIRST; later < SIDE_COUNT; later++) {
        System system = {.arena = scratch, .trusted = CONSTANT_NAMED};
        *assumptions = system_add_pair(&system, pair, true);
        system_add_not_negative(&system, is_ahead(scratch, pair->carrier, later));
        add_consequences(&system, lookups, property);
        if (system_may_hold(&system))
            return false;
    }
    return true;
}

/* One scan must cover all the entries that are compared. */
static bool guard_property(DependenceTest *test, const Pair *pair, const Lookups *lookups,
                           CheckKind property)
{
    Guard *guard = test->guard;
    Footprint all = {0};
    for (Side side = FIRST; side < SIDE_COUNT; side++)
        for (int i = 0; i < lookups[side].count; i++) {
            Footprint entries = {0};
            if (!find_entries_read(guard, test->loop->body, lookups[side].atoms[i]->range->source,
                                   pair->access[side]->range, &entries) ||
                (all.place && !footprint_widen(guard, &all, entries)))
                return false;
            all = all.place ? all : entries;
        }
    return guard_footprints(guard, property, all, (Footprint){0});
}

bool prove_by_tables(Arena *scratch, DependenceTest *test, const Pair *pair)
{
    Lookups lookups[SIDE_COUNT] = {0};
    const Place *table = NULL;
    for (Side side = FIRST; side < SIDE_COUNT; side++)
        for (int d = 0; d < pair->count; d++)
            find_lookups(&lookups[side], &table, pair->subscripts[d][side]);
    if (!table || !pair->carrier || pair->order != ORDER_CARRIED ||
        is_written(test->loop->body, table))
        return false;
    const Assumption *assumptions = NULL;
    if (follows_from(scratch, pair, lookups, CHECK_INJECTIVE, &assumptions)) {
        const Assertion *vouched = table->base.is_hidden
                                       ? NULL
                                       : find_assertion(test->loop, ASSERT_INJECTIVE,
                                                        place_text(scratch, table, poly_text));
        if (vouched)
            rest_on(test->guard->arena, &test->assertions, vouched);
        return guard_assumptions(test->guard, assumptions) &&
               (vouched || guard_property(test, pair, lookups, CHECK_INJECTIVE));
    }
    return follows_from(scratch, pair, lookups, CHECK_MONOTONIC, &assumptions) &&
           guard_assumptions(test->guard, assumptions) &&
           guard_property(test, pair, lookups, CHECK_MONOTONIC);
}
