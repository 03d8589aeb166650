/* Windows, with their halos. */
#include "analysis/device/channels.h"
#include "analysis/memory/footprint.h"
#include "support/checked.h"

enum { WIDEST_IN_STRIDES = 256 };

/* The part of the subscript that inner loops add to stride*i. */
static bool widen(Guard *guard, Reach *reach, const Poly *rest)
{
    Arena *arena = guard->arena;
    const Assumption *assumptions = NULL;
    Reach wide = {poly_extreme(arena, rest, LEAST, &assumptions),
                  poly_extreme(arena, rest, GREATEST, &assumptions)};
    if (reach->least && wide.least && wide.most)
        wide = (Reach){poly_extreme_of_both(arena, reach->least, wide.least, LEAST, &assumptions),
                       poly_extreme_of_both(arena, reach->most, wide.most, GREATEST, &assumptions)};
    *reach = wide;
    return wide.least && wide.most && guard_assumptions(guard, assumptions);
}

static bool add_access(Guard *guard, Window *window, const Atom *index, const Access *access)
{
    Arena *arena = guard->arena;
    const Place *place = access->place;
    const Poly *subscript = place->is_vague || !place->outer ? NULL : place_prefix(place, 1)->index;
    const Poly *stride = poly_coefficient(arena, subscript, index);
    if (!access->range || !poly_is_invariant(stride) || poly_is_zero(stride) ||
        (window->stride && !poly_equal(stride, window->stride)) || !guard_access(guard, access))
        return false;
    window->stride = stride;
    const Poly *rest = poly_substitute(arena, subscript, index, poly_constant(arena, 0));
    return rest && widen(guard, &window->touched, rest) &&
           (!access->writes || widen(guard, &window->written, rest));
}

static int degree_of(const Poly *poly)
{
    return poly->count ? poly->terms[0].degree : 0;
}

/* With a[i] and a[n + i], or a[j*n + i], each window would be most of the array. */
static bool is_narrow(Arena *arena, const Window *window)
{
    const Poly *width =
        poly_fold(arena, poly_subtract(arena, window->touched.most, window->touched.least),
                  CONSTANT_OVERRIDABLE);
    const Poly *stride = poly_fold(arena, window->stride, CONSTANT_OVERRIDABLE);
    int64_t elements = 0, step = 0;
    if (poly_is_constant(width, &elements) && poly_is_constant(stride, &step))
        return elements / WIDEST_IN_STRIDES < magnitude(step);
    return width && stride && degree_of(width) <= degree_of(stride);
}

/* A block brings back all between the elements that it writes, so that must be its own too. */
static bool guard_writes_apart(Guard *guard, const Window *window)
{
    Arena *arena = guard->arena;
    const Poly *step = is_surely_negative(arena, window->stride)
                           ? poly_scale(arena, window->stride, -1)
                           : window->stride;
    const Poly *width = poly_subtract(arena, window->written.most, window->written.least);
    const Poly *slack = poly_offset(arena, poly_subtract(arena, step, width), -1);
    return slack && guard_admit(guard, window->written.least) &&
           guard_admit(guard, window->written.most) && guard_not_negative(guard, slack);
}

bool find_window(const Loop *loop, const Holding *holding, Guard *guard, Windows *windows)
{
    const Body *body = loop->body;
    Guard trial = guard_copy(guard);
    Window window = {.holding = holding};
    FOR_EACH(const Access, access, body->accesses)
        if (base_equal(access->place->base, holding->base) &&
            !add_access(&trial, &window, body->range->index[FIRST], access))
            return false;
    if (!window.stride || !is_narrow(guard->arena, &window) ||
        !guard_admit(&trial, window.stride) || !guard_admit(&trial, window.touched.least) ||
        !guard_admit(&trial, window.touched.most) ||
        (window.written.least && !guard_writes_apart(&trial, &window)))
        return false;
    *guard = trial;
    VEC_PUSH(guard->arena, *windows, window);
    return true;
}
