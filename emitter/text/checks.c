#include "emitter/text/checks.h"

#include "emitter/prologue/helpers.h"
#include "emitter/text/formula.h"

#include <inttypes.h>

/* A pointer to the footprint's element 0. */
static const char *write_array(Arena *arena, Footprint footprint)
{
    const char *place = place_text(arena, footprint.place, write_poly);
    return footprint.first || !footprint.place->type ? place : format_string(arena, "&%s", place);
}

static const char *write_elements(Arena *arena, Footprint footprint)
{
    return footprint.first ? format_string(arena, "%s, %s", write_poly(arena, footprint.first),
                                           write_poly(arena, footprint.last))
                           : "0, 0";
}

const char *write_rows(Prologue *prologue, Footprint footprint)
{
    Arena *arena = prologue->arena;
    const char *rows = helper_rows(prologue);
    if (!footprint.place)
        return format_string(arena, "%s_flat(\"\", 0, -1)", rows);
    const char *array = write_array(arena, footprint), *elements = write_elements(arena, footprint);
    if (!footprint.first_row)
        return format_string(arena, "%s_flat(%s, %s)", rows, array, elements);
    return format_string(arena, "%s_of(%s, %s, %s, %s)", rows, array,
                         write_poly(arena, footprint.first_row),
                         write_poly(arena, footprint.last_row), elements);
}

void add_size_check(StringVec *checks, const Unit *unit, Footprint footprint, const Type *element)
{
    Arena *arena = unit->context->arena;
    if (!unit->input->expands_command_line_text)
        return;
    Text stars = text_new(arena);
    text_add(&stars, footprint.first_row ? "**" : "*");
    for (const Type *type = footprint_element(footprint); type->kind == TYPE_ARRAY;
         type = type->base)
        text_add_char(&stars, '*');
    VEC_PUSH(arena, *checks,
             format_string(arena, "sizeof %s%s == sizeof(%s)", stars.bytes,
                           write_array(arena, footprint), element->name));
}

static const char *write_apart(Prologue *prologue, const Footprint *pair)
{
    Arena *arena = prologue->arena;
    return format_string(arena, "%s(%s, %s, %s, %s)", prologue_apart_macro(prologue),
                         write_array(arena, pair[0]), write_elements(arena, pair[0]),
                         write_array(arena, pair[1]), write_elements(arena, pair[1]));
}

static const char *write_addresses(Arena *arena, const Footprint *pair, const char *relation)
{
    return format_string(arena, "(const void *)%s %s (const void *)%s", write_array(arena, pair[0]),
                         relation, write_array(arena, pair[1]));
}

static const char *write_index_scan(Prologue *prologue, const Check *check)
{
    Arena *arena = prologue->arena;
    const Footprint entries = check->footprints[0];
    const Type *entry = footprint_element(entries);
    return format_string(
        arena, "%s(%s%s, %s)",
        check->kind == CHECK_INJECTIVE ? helper_differ(prologue, entry)
                                       : helper_ascend(prologue, entry),
        entry->is_enum || prologue->unit->input->expands_command_line_text ? "(const void *)" : "",
        write_array(arena, entries), write_elements(arena, entries));
}

static const char *write_check(Prologue *prologue, const Check *check)
{
    Arena *arena = prologue->arena;
    const Footprint *pair = check->footprints;
    switch (check->kind) {
    case CHECK_NOT_NEGATIVE:
        return write_not_negative(arena, check->poly);
    case CHECK_EITHER:
        return format_string(arena, "(%s || %s)", write_not_negative(arena, check->poly),
                             write_not_negative(arena, check->other));
    case CHECK_ZERO:
        return write_comparison(arena, check->poly, "==", "==");
    case CHECK_NOT_ZERO:
        return write_comparison(arena, check->poly, "!=", "!=");
    case CHECK_APART:
        return write_apart(prologue, pair);
    case CHECK_APART_OR_SAME:
        return format_string(arena, "((%s && sizeof *%s == sizeof *%s) || %s)",
                             write_addresses(arena, pair, "=="), write_array(arena, pair[0]),
                             write_array(arena, pair[1]), write_apart(prologue, pair));
    case CHECK_DIFFERENT:
        return write_addresses(arena, pair, "!=");
    case CHECK_ROWS_APART: {
        const char *disjoint = helper_disjoint(prologue);
        return format_string(arena, "%s(%s, %s, %d)", disjoint, write_rows(prologue, pair[0]),
                             write_rows(prologue, pair[1]),
                             pair[1].first_row && place_equal(pair[0].place, pair[1].place));
    }
    case CHECK_INJECTIVE:
    case CHECK_MONOTONIC:
        break;
    }
    return write_index_scan(prologue, check);
}

static const char *write_margin(Prologue *prologue, const Margin *margin)
{
    Arena *arena = prologue->arena;
    Text cost = text_new(arena);
    text_format(&cost, "%.9g", margin->cost.unit);
    if (margin->cost.count)
        text_format(&cost, " * %s",
                    write_product(arena, margin->cost.factors, (size_t)margin->cost.count));
    if (margin->is_per_thread)
        text_format(&cost, " * (double)%s_size()", helper_team(prologue));
    return format_string(arena, "%s >= %s",
                         write_product(arena, margin->work.factors, (size_t)margin->work.count),
                         cost.bytes);
}

static bool may_trap(const Threshold *threshold)
{
    FOR_EACH(const Poly *const, factor, threshold->factors)
        FOR_EACH_ATOM(atom, *factor)
            if (atom->may_trap &&
                (!atom->evaluated_in || atom->evaluated_in->loop || atom->evaluated_in->parent))
                return true;
    return false;
}

static bool is_arithmetic(const Check *check)
{
    return check->kind < CHECK_APART;
}

static const char *write_work_check(Prologue *prologue, const Option *option)
{
    const char *test = write_threshold(prologue->arena, &option->threshold);
    if (option->kind != OPTION_SIMD || !option->lanes || !option->lanes->has_sum)
        return test;
    return format_string(prologue->arena, "%s(%s)",
                         prologue_template(prologue, "opaque", "C2OMP_OPAQUE", (Hole[]){{0}}),
                         test);
}

StringVec write_checks(Prologue *prologue, const Guard *guard, const Option *option)
{
    Arena *arena = prologue->arena;
    const Threshold *threshold = &option->threshold;
    StringVec checks = {0};
    System known = {.arena = arena, .trusted = CONSTANT_NAMED};
    const bool leads = threshold->factors.count && !may_trap(threshold);
    if (leads) {
        VEC_PUSH(arena, checks, write_work_check(prologue, option));
        system_add_not_negative(&known, threshold_margin(arena, threshold));
    }
    FOR_EACH(const Check, check, guard->checks)
        if (is_arithmetic(check) &&
            !(check->kind == CHECK_NOT_NEGATIVE && system_implies(&known, check->poly)))
            VEC_PUSH(arena, checks, write_check(prologue, check));
    if (threshold->factors.count && !leads)
        VEC_PUSH(arena, checks, write_work_check(prologue, option));
    FOR_EACH(const Margin, margin, option->margins)
        VEC_PUSH(arena, checks, write_margin(prologue, margin));
    FOR_EACH(const Check, check, guard->checks)
        if (!is_arithmetic(check) && !check_scans(check))
            VEC_PUSH(arena, checks, write_check(prologue, check));
    FOR_EACH(const Check, check, guard->checks) {
        if (check->kind == CHECK_INJECTIVE || check->kind == CHECK_MONOTONIC)
            add_size_check(&checks, prologue->unit, check->footprints[0],
                           footprint_element(check->footprints[0]));
        if (check_scans(check))
            VEC_PUSH(arena, checks, write_check(prologue, check));
    }
    return checks;
}

const char *write_range_check(Prologue *prologue, const char *integer, int64_t least,
                              int64_t greatest)
{
    return format_string(prologue->arena, "%s((long)(%s), %" PRId64 "L, %" PRId64 "L)",
                         prologue_template(prologue, "fits", "c2omp_fits", (Hole[]){{0}}), integer,
                         least, greatest);
}
