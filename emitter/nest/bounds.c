/* The tree numbers its tiles 0, 1, 2, but people count them 0, 64, 128. So a tile's variable is its
 * first index here, and each bound is scaled to fit. */
#include "emitter/nest/writer.h"
#include "support/checked.h"

#include <inttypes.h>

static const char *helper_bounds(const NestWriter *writer)
{
    return prologue_template(writer->prologue, "bounds", "C2OMP", (Hole[]){{0}});
}

static void add_term(Text *out, const NestWriter *writer, const Part *at, const Term *term)
{
    const Range *variable = term->degree ? term->atoms[0]->range : NULL;
    const int64_t size = variable ? tile_size(variable) : 0;
    int64_t number = magnitude(term->coefficient);
    const int64_t common = size ? greatest_common_divisor(number, size) : 1;
    const int64_t divisor = size ? size / common : 1;
    number /= common;
    text_add(out, term->coefficient < 0 ? (out->length ? " - " : "-") : (out->length ? " + " : ""));
    if (number != 1 || !term->degree)
        text_format(out, "%" PRId64 "%s", number, term->degree ? " * " : "");
    for (int i = 0; i < term->degree; i++) {
        const Atom *atom = term->atoms[i];
        const char *name = variable ? variable_name(writer, at, variable) : atom->text;
        const bool is_int =
            variable || (type_same(atom->type, type_basic(BASIC_INT)) &&
                         !writer->prologue->unit->input->expands_command_line_text &&
                         atom->constancy != CONSTANT_OVERRIDABLE);
        if (divisor > 1)
            text_format(out, number == 1 ? "%s / %" PRId64 : "(%s / %" PRId64 ")", name, divisor);
        else
            text_format(out, "%s%s%s", i ? " * " : "", is_int ? "" : "(int)", name);
    }
}

static const char *write_sum(const NestWriter *writer, const Part *at, const Poly *poly)
{
    Text text = text_new(writer->arena);
    for (int i = 0; i < poly->count; i++)
        add_term(&text, writer, at, poly_shown_term(poly, i));
    return text.length ? text.bytes : "0";
}

const char *write_invariant(const NestWriter *writer, const Poly *poly)
{
    return write_sum(writer, writer->recipe->root, poly);
}

typedef enum { ROUND_DOWN, ROUND_UP } Rounding;

/* The bound's value, rounded to a whole index or tile, plus `extra`. As a limit of a test, a tile's
 * need not be rounded. */
static const char *write_bound(const NestWriter *writer, const Part *loop, Bound bound,
                               Rounding rounding, bool is_limit, int64_t extra)
{
    Arena *arena = writer->arena;
    const int64_t size = tile_size(loop->variable) ? tile_size(loop->variable) : 1;
    const Part *at = loop->parent;
    if (bound.divisor == 1 || (is_limit && size % bound.divisor == 0))
        return write_sum(writer, at,
                         poly_offset(arena, poly_scale(arena, bound.poly, size / bound.divisor),
                                     extra * (size / bound.divisor)));
    const Poly *raised =
        poly_offset(arena, bound.poly, rounding == ROUND_UP ? bound.divisor - 1 : 0);
    const char *rest = extra ? format_string(arena, " + %" PRId64, extra) : "";
    if (bound.divisor == size)
        return format_string(
            arena, raised->count > 1 ? "((%s) & -%" PRId64 ")%s" : "(%s & -%" PRId64 ")%s",
            write_sum(writer, at, raised), size, rest);
    return format_string(arena, "%s%s_DIV(%s, %" PRId64 ")%s",
                         size > 1 ? format_string(arena, "%" PRId64 " * ", size) : "",
                         helper_bounds(writer), write_sum(writer, at, raised), bound.divisor, rest);
}

/* The greatest of the lower bounds, or the least of the upper ones. */
static const char *write_side(const NestWriter *writer, const Part *loop, Rounding rounding,
                              bool is_limit, int64_t extra)
{
    const char *text = NULL;
    FOR_EACH(const Bound, bound, *(rounding == ROUND_UP ? &loop->facts.lows : &loop->facts.highs)) {
        const char *own = write_bound(writer, loop, *bound, rounding, is_limit, extra);
        text = !text ? own
                     : format_string(writer->arena, "%s_%s(%s, %s)", helper_bounds(writer),
                                     rounding == ROUND_UP ? "MAX" : "MIN", text, own);
    }
    return text;
}

const char *write_start(const NestWriter *writer, const Part *loop)
{
    return write_side(writer, loop, loop->variable->counts_up ? ROUND_UP : ROUND_DOWN, false, 0);
}

/* `i < ii + 64` rather than `i <= ii + 63`, but `j <= i` rather than `j < i + 1`. */
const char *write_loop_test(const NestWriter *writer, const Part *loop)
{
    const char *name = map_get(&writer->names, loop);
    if (!loop->variable->counts_up)
        return format_string(writer->arena, "%s >= %s", name,
                             write_side(writer, loop, ROUND_UP, true, 0));
    bool is_inclusive = true;
    FOR_EACH(const Bound, bound, loop->facts.highs)
        is_inclusive &= !bound->poly->count || bound->poly->terms[bound->poly->count - 1].degree;
    return format_string(writer->arena, "%s %s %s", name, is_inclusive ? "<=" : "<",
                         write_side(writer, loop, ROUND_DOWN, true, !is_inclusive));
}

const char *write_single_value(const NestWriter *writer, const Part *loop)
{
    return write_bound(writer, loop, (Bound){loop->value, 1}, ROUND_DOWN, false, 0);
}

/* Scaled, if that spares a tile's variable a division. */
static const Poly *in_whole_tiles(Arena *arena, const Poly *poly)
{
    int64_t factor = 1;
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++) {
        const int64_t size =
            term->degree && term->atoms[0]->range ? tile_size(term->atoms[0]->range) : 0;
        if (term->degree && !size)
            return poly;
        if (size && size / greatest_common_divisor(term->coefficient, size) > factor)
            factor = size / greatest_common_divisor(term->coefficient, size);
    }
    int64_t widest = 0;
    for (const Term *term = poly->terms; term < poly->terms + poly->count && term->degree; term++)
        widest += magnitude(term->coefficient) * factor / tile_size(term->atoms[0]->range);
    return widest <= 2 ? poly_scale(arena, poly, factor) : poly;
}

StringVec write_conditions(const NestWriter *writer, const Part *at, const Polys *conditions)
{
    Arena *arena = writer->arena;
    StringVec tests = {0};
    FOR_EACH(const Poly *const, each, *conditions) {
        const Poly *condition = in_whole_tiles(arena, *each);
        const Poly *greater = poly_positive_part(arena, condition);
        const bool is_turned = poly_is_zero(greater);
        if (is_turned)
            greater =
                poly_scale(arena, poly_positive_part(arena, poly_scale(arena, condition, -1)), -1);
        const Poly *lesser = poly_subtract(arena, greater, condition);
        const int64_t sign = is_turned ? -1 : 1;
        VEC_PUSH(
            arena, tests,
            format_string(
                arena, "%s %s %s", write_sum(writer, at, poly_scale(arena, greater, sign)),
                is_turned ? "<=" : ">=", write_sum(writer, at, poly_scale(arena, lesser, sign))));
    }
    return tests;
}
