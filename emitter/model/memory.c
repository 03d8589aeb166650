#include "emitter/model/memory.h"

#include "support/checked.h"
#include "transform/work.h"

enum {
    LINE_BYTES = 64,
    UNKNOWN_ROW_BYTES = 4096, /* of a variable-length array, or between the rows of a table */
    STENCIL_REACH = 4,        /* accesses this many iterations apart cover the same memory */
    MOST_STREAMS = 256,       /* that are told apart */
};

/* The loops whose iterations count: those inside `range`, and perhaps itself. */
typedef struct {
    const Range *range;
    bool includes_range;
} Scope;

/* Accesses that cover much the same memory, as a[i - 1] and a[i + 1] do. */
typedef struct {
    const Access *first;
    const Poly *origin; /* its offset when the loops of the scope are at 0 */
    double bytes;       /* of one element for each access */
} Stream;

const Symbolic *symbolic_trips(Arena *arena, const Range *range)
{
    const Trips trips = count_trips(arena, range);
    return trips.symbolic
               ? symbolic_scaled(arena, symbolic_size(arena, trips.symbolic), trips.scale)
               : symbolic_number(arena, trips.scale);
}

static int64_t bytes_of(const Type *type)
{
    return type && type_size(type) > 0 ? type_size(type) : UNKNOWN_ROW_BYTES;
}

/* A value that is worked out, such as (i + 1) % n, is taken to follow a loop with the same bound,
 * or else the loop that makes it. The closure is the innermost that may have. */
static const Poly *index_behind(Arena *arena, const Atom *atom, const void *closure)
{
    const Range *value = atom->range;
    if (!value || !value->is_value)
        return NULL;
    if (value->division && value->division->remainder == atom)
        return poly_map(arena, value->division->dividend, index_behind, closure);
    const Range *best = NULL;
    for (const Range *loop = closure; loop; loop = loop->parent)
        if (loop->index[FIRST] && loop->index[FIRST]->id < atom->id &&
            (!best || poly_equal(loop->high, value->high)))
            best = loop;
    return best ? poly_atom(arena, best->index[FIRST]) : NULL;
}

/* In bytes from its base; NULL if it is not known. */
static const Poly *offset_of(Arena *arena, const Place *place, const Range *range)
{
    const Poly *offset = place->is_vague ? NULL : poly_constant(arena, 0);
    for (; place->outer; place = place->outer)
        offset = place->field ? poly_offset(arena, offset, place->field->offset)
                              : poly_add(arena, offset,
                                         poly_scale(arena, place->index, bytes_of(place->type)));
    return poly_fold(arena, poly_map(arena, offset, index_behind, range), CONSTANT_DERIVED);
}

/* In bytes; NULL if it is not known. */
static const Poly *stride_along(Arena *arena, const Poly *offset, const Range *range)
{
    if (!range->index[FIRST])
        return NULL;
    const Poly *stride = poly_coefficient(arena, offset, range->index[FIRST]);
    return poly_is_zero(stride) || !range->step ? stride
                                                : poly_multiply(arena, stride, range->step);
}

static bool is_looked_up(Arena *arena, const Access *access, const Range *range)
{
    for (const Place *place = access->place; place; place = place->outer) {
        if (!place->index)
            continue;
        FOR_EACH_ATOM(atom, place->index) {
            const Place *source = atom->range ? atom->range->source : NULL;
            if (source &&
                !poly_is_zero(stride_along(arena, offset_of(arena, source, access->range), range)))
                return true;
        }
    }
    return false;
}

Motion motion_along(Arena *arena, const Access *access, const Range *range)
{
    const Poly *stride = stride_along(arena, offset_of(arena, access->place, access->range), range);
    int64_t bytes = 0;
    if (!stride || is_looked_up(arena, access, range))
        return MOTION_GATHERED;
    if (!poly_is_constant(stride, &bytes) || magnitude(bytes) >= LINE_BYTES)
        return MOTION_STRIDED;
    return bytes ? MOTION_SEQUENTIAL : MOTION_NONE;
}

static bool is_in_scope(Scope scope, const Range *range)
{
    return range && range->depth >= scope.range->depth + !scope.includes_range;
}

static const Poly *origin_of(Arena *arena, Scope scope, const Access *access)
{
    const Poly *origin = offset_of(arena, access->place, access->range);
    for (const Range *range = access->range; is_in_scope(scope, range); range = range->parent)
        if (range->index[FIRST])
            origin = poly_substitute(arena, origin, range->index[FIRST], poly_constant(arena, 0));
    return origin;
}

/* Does some loop of the scope carry the access that far in a few iterations? */
static bool is_soon_covered(Arena *arena, Scope scope, const Access *access, const Term *distance)
{
    const Poly *offset = offset_of(arena, access->place, access->range);
    for (const Range *range = access->range; is_in_scope(scope, range); range = range->parent) {
        const Poly *stride = stride_along(arena, offset, range);
        for (int i = 0; stride && i < stride->count; i++)
            if (term_same_atoms(&stride->terms[i], distance) &&
                magnitude(distance->coefficient) / STENCIL_REACH <=
                    magnitude(stride->terms[i].coefficient))
                return true;
    }
    return !distance->degree && magnitude(distance->coefficient) < LINE_BYTES;
}

static bool joins(Arena *arena, Scope scope, const Stream *stream, const Stream *other)
{
    if (!base_equal(stream->first->place->base, other->first->place->base))
        return false;
    const Poly *distance = poly_subtract(arena, stream->origin, other->origin);
    for (int i = 0; distance && i < distance->count; i++)
        if (!is_soon_covered(arena, scope, stream->first, &distance->terms[i]))
            return false;
    return true;
}

/* Each loop that moves the stream multiplies the points that it visits. Two that move it alike, as
 * in a[i + j], only add theirs. A point takes a cache line, or less if the next one is nearer. */
static const Symbolic *bytes_of_stream(Arena *arena, Scope scope, const Stream *stream)
{
    const Access *access = stream->first;
    const Poly *offset = offset_of(arena, access->place, access->range), *last_stride = NULL;
    const Symbolic *points = symbolic_number(arena, 1);
    const Symbolic *each =
        symbolic_number(arena, stream->bytes > LINE_BYTES ? stream->bytes : LINE_BYTES);
    for (const Range *range = access->range; is_in_scope(scope, range); range = range->parent) {
        const Poly *stride = stride_along(arena, offset, range);
        if (!stride || is_looked_up(arena, access, range))
            stride = poly_constant(arena, bytes_of(access->place->type));
        else if (poly_is_zero(stride))
            continue;
        else if (poly_equal(stride, last_stride)) {
            points = symbolic_sum(arena, points, symbolic_trips(arena, range));
            continue;
        }
        points = symbolic_product(arena, symbolic_trips(arena, range), points);
        int64_t bytes = 0;
        if (poly_is_constant(stride, &bytes))
            each = symbolic_min(arena, each, symbolic_size(arena, stride));
        last_stride = stride;
    }
    return symbolic_product(arena, each, points);
}

const Symbolic *bytes_touched(Arena *arena, const Body *body, const Range *range, bool is_whole_run,
                              Touched touched)
{
    const Scope scope = {range, is_whole_run};
    VEC(Stream) streams = {0};
    FOR_EACH(const Access, access, body->accesses) {
        if (access->names_scalar || !access->range || !range_encloses(range, access->range) ||
            touched == (access->writes ? TOUCHED_BY_READS : TOUCHED_BY_WRITES))
            continue;
        const Stream own = {access, origin_of(arena, scope, access),
                            (double)bytes_of(access->place->type)};
        size_t at = 0;
        while (at < streams.count && !joins(arena, scope, &streams.items[at], &own))
            at++;
        if (at == streams.count) {
            if (at < MOST_STREAMS)
                VEC_PUSH(arena, streams, own);
        } else if (access->range->depth > streams.items[at].first->range->depth) {
            streams.items[at] = own; /* the deepest covers the most */
        } else if (access->range == streams.items[at].first->range) {
            streams.items[at].bytes += own.bytes;
        }
    }
    const Symbolic *bytes = NULL;
    FOR_EACH(const Stream, stream, streams)
        bytes = symbolic_sum(arena, bytes, bytes_of_stream(arena, scope, stream));
    return bytes;
}
