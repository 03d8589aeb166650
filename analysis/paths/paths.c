#include "analysis/paths/paths.h"

#include "analysis/expression.h"
#include "analysis/memory/footprint.h"
#include "analysis/scalars/flow.h"

typedef struct {
    Analysis *analysis;
    Arena *arena;
    const Body *body;
    const Range *step, *row, *column;
    ShortestPaths *paths;
} Finder;

static bool runs_over(Arena *arena, const Range *range, const Range *nodes)
{
    int64_t step = 0;
    const Header *header = range->loop ? &range->loop->header : NULL;
    return header && header->start && !header->has_more_conditions && !header->has_more_steps &&
           range->index[FIRST] && range->is_exact && !range->cap &&
           range_fixed_step(arena, range, &step) && step == 1 &&
           poly_equal(range->low, nodes->low) && poly_equal(range->high, nodes->high);
}

static const Place *with_index(Arena *arena, const Place *place, const Range *range,
                               const Poly *value)
{
    return place_substitute(arena, place, range->index[FIRST], value);
}

/* The element with k in the place of that loop's index. */
static bool is_leg(const Finder *finder, const Place *leg, const Place *own, const Range *range)
{
    const Poly *step = poly_atom(finder->arena, finder->step->index[FIRST]);
    return place_equal(leg, with_index(finder->arena, own, range, step));
}

static bool has_slope(Arena *arena, const Poly *subscript, const Range *range, int64_t wanted)
{
    int64_t slope = 0;
    return poly_is_constant(poly_coefficient(arena, subscript, range->index[FIRST]), &slope) &&
           slope == wanted;
}

static bool find_matrix(const Finder *finder, const Place *element, SquareMatrix *matrix)
{
    Arena *arena = finder->arena;
    if (!place_is_element(element) || !place_follows_indices(element))
        return false;
    const bool is_table = element->base.kind == BASE_ROWS;
    for (const Place *part = element; part->outer; part = part->outer)
        if (!part->field &&
            (!has_slope(arena, part->index, finder->column, part == element) ||
             !has_slope(arena, part->index, finder->step, 0) ||
             !poly_is_invariant(poly_coefficient(arena, part->index, finder->row->index[FIRST])) ||
             (is_table && !has_slope(arena, part->index, finder->row, part != element))))
            return false;
    const Poly *low = finder->step->low;
    const Place *left = with_index(arena, element, finder->column, low);
    *matrix = (SquareMatrix){with_index(arena, left, finder->row, low),
                             with_index(arena, left, finder->row, poly_offset(arena, low, 1))};
    return !is_table || element->depth == 2;
}

static bool find_layout(Finder *finder)
{
    ShortestPaths *paths = finder->paths;
    Relaxation *relaxation = &paths->relaxation;
    const Place *length = relaxation->length->place;
    if (!find_matrix(finder, length, &paths->lengths))
        return false;
    if (is_leg(finder, relaxation->legs[1], length, finder->column)) {
        const Relaxation old = *relaxation;
        for (int leg = 0; leg < LEG_COUNT; leg++) {
            relaxation->legs[leg] = old.legs[!leg];
            relaxation->tests_leg[leg] = old.tests_leg[!leg];
        }
    }
    if (!is_leg(finder, relaxation->legs[0], length, finder->column) ||
        !is_leg(finder, relaxation->legs[1], length, finder->row))
        return false;
    if (!relaxation->hop)
        return true;
    const Place *hop = relaxation->hop->place, *source = relaxation->hop_source;
    paths->hop_kind = !source                                       ? HOP_VIA
                      : is_leg(finder, source, hop, finder->column) ? HOP_NEXT
                      : is_leg(finder, source, hop, finder->row)    ? HOP_PREVIOUS
                                                                    : HOP_NONE;
    return paths->hop_kind && relaxation->hop->range == relaxation->length->range &&
           find_matrix(finder, hop, &paths->hops);
}

static const Range *range_counted_by(const Finder *finder, const Symbol *variable)
{
    for (const Range *range = finder->paths->relaxation.length->range; range; range = range->parent)
        if (range->loop->header.index == variable)
            return range;
    return NULL;
}

/* Whatever the steps leave in a variable must be of no use, or be left by the last step alone. */
static const char *why_scalars_matter(const Finder *finder)
{
    const Loop *loop = finder->step->loop;
    FOR_EACH(const Access, access, finder->body->accesses)
        if (access->writes && access->names_scalar && access->callee)
            return format_string(finder->arena, "a helper assigns '%s'",
                                 base_text(access->place->base));
    FOR_EACH(ScalarUse *const, each, finder->body->scalars) {
        const ScalarUse *use = *each;
        const Symbol *variable = use->variable;
        if (!use->first_write || variable == loop->header.index)
            continue;
        const Range *range = range_counted_by(finder, variable);
        const bool is_live = is_live_after(finder->analysis, variable, loop);
        bool matters = use->is_named_by_callee || use->address ||
                       (is_live && !(range && range->is_certain && range->parent->is_certain));
        FOR_EACH(const Node *const, name, use->uses) {
            const Node *user = consumer_of(*name);
            matters |= !(is_plain_assignment(user) && node_strip(user->assign.target) == *name) &&
                       sees_earlier_value(finder->analysis, *name, loop);
        }
        if (matters)
            return format_string(finder->arena,
                                 "'%s' may be read in a later step, or after the nest",
                                 variable->name->text);
        finder->paths->needs_last_step |= is_live;
    }
    return NULL;
}

static bool is_leg_or_own(const Finder *finder, const Place *place, const Place *own)
{
    return place_equal(place, own) || is_leg(finder, place, own, finder->row) ||
           is_leg(finder, place, own, finder->column);
}

/* Each element has memory of its own, which nothing else in the nest reaches. */
static bool keep_apart(const Finder *finder, DependenceTest *test, const Access *write,
                       SquareMatrix matrix)
{
    FOR_EACH(const Access, other, finder->body->accesses)
        if (!guard_access(test->guard, other) ||
            (!is_leg_or_own(finder, other->place, write->place) &&
             test_pair(test, write, other, NULL) != PAIR_APART))
            return false;
    Access always = *write;
    always.facts = NULL;
    return test_pair(test, &always, &always, finder->row) == PAIR_APART &&
           test_pair(test, &always, &always, finder->column) == PAIR_APART &&
           guard_admit_place(test->guard, matrix.first) &&
           guard_admit_place(test->guard, matrix.second);
}

static const char *why_not_in_blocks(const Finder *finder)
{
    ShortestPaths *paths = finder->paths;
    const Relaxation *relaxation = &paths->relaxation;
    const Type *type = relaxation->length->place->type;
    if (!type->name || type->is_enum || type_size(type) < 4 || type_size(type) > 8 ||
        (relaxation->hop && !type_same(relaxation->hop->place->type, type_basic(BASIC_INT))))
        return "the kernel takes lengths of 4 or 8 bytes, and hops of type int";
    if (type->kind == TYPE_INTEGER && !type->is_unsigned && finder->analysis->options.signed_wraps)
        return "its sums may wrap round";
    Proof hazards = {.guard = paths->guard};
    check_hazards(finder->analysis, finder->body, &hazards);
    const char *reason = hazards.reason ? hazards.reason : why_scalars_matter(finder);
    if (reason)
        return reason;
    Guard *guard = &paths->guard;
    vouch_for_fields(guard, finder->body);
    DependenceTest test = dependence_test_new(finder->analysis, finder->step->loop, guard);
    const bool is_checked =
        guard_admit(guard, paths->first_node) &&
        guard_not_negative(guard, poly_offset(finder->arena, paths->node_count, -2)) &&
        guard_assumptions(guard, finder->step->assumptions) &&
        guard_assumptions(guard, finder->row->assumptions) &&
        guard_assumptions(guard, finder->column->assumptions) &&
        keep_apart(finder, &test, relaxation->length, paths->lengths) &&
        (!relaxation->hop || keep_apart(finder, &test, relaxation->hop, paths->hops));
    return is_checked && !test.assertions.count
               ? NULL
               : "it cannot be checked beforehand that its rows lie apart";
}

static const Range *only_child(const Range *range)
{
    return range && range->children.count == 1 ? range->children.items[0] : NULL;
}

const ShortestPaths *find_shortest_paths(Analysis *analysis, const Loop *loop)
{
    Arena *arena = analysis->arena;
    const Body *body = loop->body;
    if (body->obstacle || body->has_own_counter || body->premises.count || body->assertions.count)
        return NULL;
    const Range *step = body->range, *middle = only_child(step), *inner = only_child(middle);
    ShortestPaths paths = {.guard = guard_new(analysis->unit)};
    if (!inner || inner->children.count || !runs_over(arena, step, step) ||
        !runs_over(arena, middle, step) || !runs_over(arena, inner, step) ||
        !read_relaxation(analysis, loop, &paths.relaxation) ||
        paths.relaxation.length->range != inner)
        return NULL;
    const Place *length = paths.relaxation.length->place;
    const bool walks_rows = place_is_element(length) && has_slope(arena, length->index, inner, 1);
    Finder finder = {
        analysis, arena, body, step, walks_rows ? middle : inner, walks_rows ? inner : middle,
        &paths};
    if (!find_layout(&finder))
        return NULL;
    paths.first_node = step->low;
    paths.node_count = poly_offset(arena, range_extent(arena, step), 1);
    paths.why_not = why_not_in_blocks(&finder);
    return arena_copy(arena, &paths, sizeof paths);
}
