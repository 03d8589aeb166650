/* Keeps the arrays of a stencil apart, so that each need only be compared with itself. */
#include "analysis/memory/footprint.h"
#include "analysis/memory/overlap.h"
#include "analysis/stencil/finder.h"
#include "ast/print.h"

static const Place *place_in_buffer(Arena *arena, const Place *place, const Atom *buffer)
{
    Place *moved = arena_copy(arena, place, sizeof *place);
    moved->base.pointer = buffer;
    moved->outer = place->outer ? place_in_buffer(arena, place->outer, buffer) : NULL;
    return moved;
}

/* In time, each access through a pointer that takes turns is made to each buffer of its ring. */
static Body *with_all_buffers(Finder *finder)
{
    Arena *arena = finder->arena;
    const Body *read = finder->stencil->body;
    Body *body = arena_copy(arena, read, sizeof *read);
    body->accesses.items = NULL;
    body->accesses.count = body->accesses.capacity = 0;
    FOR_EACH(const Access, access, read->accesses) {
        const Base base = access->place->base;
        if (base.kind != BASE_PRIVATE)
            VEC_PUSH(arena, body->accesses, *access);
        FOR_EACH(const Atom *const, buffer, finder->buffers) {
            if (*buffer == base.pointer ||
                !share_a_ring(finder, base, (Base){base.kind, .pointer = *buffer}))
                continue;
            VEC_PUSH(arena, body->accesses, *access);
            VEC_LAST(body->accesses).place = place_in_buffer(arena, access->place, *buffer);
        }
    }
    return body;
}

/* The reader has taken what it loads from a fixed place for an invariant, and so a row's address.
 */
static bool is_trusted_grid(const Finder *finder, const Place *place)
{
    const Atom *pointer = place->base.pointer;
    return is_grid(finder, place->base) ||
           (pointer && place->outer && map_get(&finder->ring_of_pointer, pointer));
}

void keep_arrays_apart(Finder *finder)
{
    Stencil *stencil = finder->stencil;
    Guard *guard = &stencil->guard;
    FOR_EACH(const Place *const, place, stencil->body->trusted)
        if (is_trusted_grid(finder, *place))
            refuse_stencil(finder, "a bound, subscript or pointer of it is read from '%s'",
                           base_text((*place)->base));
    Loop loop = finder->reread;
    loop.body = with_all_buffers(finder);
    DependenceTest test = dependence_test_new(finder->analysis, &loop, guard);
    FOR_EACH(const Access, write, loop.body->accesses)
        FOR_EACH(const Access, other, loop.body->accesses) {
            const Pair pair = {.access = {write, other}};
            const Base base = write->place->base;
            if (!write->writes || stencil->reason)
                break;
            if (base_equal(base, other->place->base)
                    ? !guard_access(guard, other) ||
                          (base.kind == BASE_ROWS && !prove_rows_apart(&test, &pair))
                    : test_pair(&test, write, other, NULL) != PAIR_APART)
                refuse_stencil(
                    finder, "'%s' and '%s' may be the same memory",
                    print_excerpt(unit_of(finder->analysis, write->callee), write->node),
                    print_excerpt(unit_of(finder->analysis, other->callee), other->node));
        }
    stencil->assertions = test.assertions;
}

/* As i * n + j does with j, which the solver cannot see if it must also find the two i * n equal.
 */
static bool tells_iterations_apart(Arena *arena, const Pair *pair, int dimension)
{
    const Poly *subscript = pair->subscripts[dimension][FIRST];
    int64_t step = 0;
    return poly_equal(subscript, pair->subscripts[dimension][SECOND]) &&
           poly_follows_indices(subscript) &&
           poly_is_constant(poly_coefficient(arena, subscript, pair->carrier->index[FIRST]),
                            &step) &&
           step != 0;
}

/* Only the one loop differs between the two iterations, and all round it are the same. */
static bool may_conflict(const Finder *finder, const Pair *pair)
{
    Arena scratch = {0};
    System system = {.arena = &scratch, .trusted = CONSTANT_NAMED};
    system_add_checks(&system, &finder->stencil->guard);
    bool is_apart = false;
    for (int d = 0; d < pair->count; d++)
        is_apart |= tells_iterations_apart(&scratch, pair, d);
    for (const Range *outer = pair->carrier->parent; outer; outer = outer->parent)
        if (outer->index[FIRST])
            system_add_zero(&system, lead_of_second(&scratch, outer));
    system_add_pair(&system, pair, false);
    const bool conflicts = !is_apart && pair_may_meet(&system, pair);
    arena_free(&scratch);
    return conflicts;
}

bool is_independent_in_step(Finder *finder, const Range *range)
{
    const Body *body = finder->stencil->body;
    FOR_EACH(const Access, write, body->accesses)
        FOR_EACH(const Access, other, body->accesses) {
            Pair pair = {.access = {write, other}, .carrier = range};
            if (!write->writes || write->range != range ||
                is_temporary(finder, write->place->base.object))
                break;
            if (write->place->base.kind == BASE_PRIVATE ||
                (other->range == range && base_equal(write->place->base, other->place->base) &&
                 pair_align(&pair) && !pair_is_plainly_apart(&pair) && may_conflict(finder, &pair)))
                return false;
        }
    return true;
}
