#include "analysis/regular/orderings.h"

#include "analysis/memory/footprint.h"
#include "analysis/memory/overlap.h"
#include "analysis/regular/steps.h"
#include "ast/print.h"
#include "support/checked.h"

enum {
    MAX_PAIRS = 600,
    LEAST_ROW = 16, /* a smaller coefficient is a step, not the length of a row */
};

typedef struct {
    RegularNest *nest;
    DependenceTest test;
    Orderings found;
    int pairs_left;
} Finder;

static void require_apart(Finder *finder, const Access *write, const Access *other)
{
    RegularNest *nest = finder->nest;
    if (!nest->reason && test_pair(&finder->test, write, other, NULL) != PAIR_APART)
        refuse_nest(nest, "'%s' and '%s' may be the same memory",
                    print_excerpt(unit_of(nest->analysis, write->callee), write->node),
                    print_excerpt(unit_of(nest->analysis, other->callee), other->node));
}

/* What is left is each array against itself. */
static void keep_bases_apart(Finder *finder)
{
    RegularNest *nest = finder->nest;
    const Body *body = nest->loop->body;
    FOR_EACH(const Access, write, body->accesses) {
        if (!write->writes)
            continue;
        FOR_EACH(const Access, other, body->accesses) {
            const Pair pair = {.access = {write, other}};
            if (!base_equal(write->place->base, other->place->base))
                require_apart(finder, write, other);
            else if (!guard_access(&nest->guard, other) ||
                     (write->place->base.kind == BASE_ROWS &&
                      !prove_rows_apart(&finder->test, &pair)))
                refuse_nest(nest, "the layout of '%s' cannot be checked beforehand",
                            base_text(write->place->base));
        }
        FOR_EACH(const Access, other, nest->loose)
            require_apart(finder, write, other);
    }
}

/* NULL if they are in different loops of a stretch. */
static const Range *common_range(const Ordering *ordering)
{
    const Range *range = ordering->statement[FIRST]->range;
    while (range && !range_encloses(range, ordering->statement[SECOND]->range))
        range = range->parent;
    return range;
}

/* The loop that selects the row in a[i * 1024 + j], which the solver needs to be told. */
static const Range *find_row_range(Arena *arena, const Pair *pair, const Range *range)
{
    const Range *best = NULL;
    int64_t longest = LEAST_ROW - 1, length = 0;
    for (; range; range = range->parent)
        for (int d = 0; d < pair->count; d++) {
            const Poly *factor =
                poly_coefficient(arena, pair->subscripts[d][FIRST], range->index[FIRST]);
            if (poly_is_constant(poly_fold(arena, factor, CONSTANT_NAMED), &length) &&
                magnitude(length) > longest) {
                best = range;
                longest = magnitude(length);
            }
        }
    return best;
}

/* A scan may show that out[slot[i]] is another element for each i. */
static bool is_apart_by_table(Finder *finder, const Ordering *ordering)
{
    const Access *a = &ordering->touch[FIRST]->access, *b = &ordering->touch[SECOND]->access;
    const size_t mark = finder->nest->guard.checks.count;
    if (common_range(ordering) &&
        (!place_follows_indices(a->place) || !place_follows_indices(b->place)) &&
        test_pair(&finder->test, a->writes ? a : b, a->writes ? b : a,
                  outermost_range(ordering->statement[FIRST])) == PAIR_APART)
        return true;
    finder->nest->guard.checks.count = mark;
    return false;
}

/* Constrains the two instances to touch one place. False if they never do. */
static bool add_meeting(Finder *finder, Ordering *ordering)
{
    RegularNest *nest = finder->nest;
    System *system = &ordering->pairs;
    Pair pair = {.access = {&ordering->touch[FIRST]->access, &ordering->touch[SECOND]->access}};
    if (!pair_align(&pair) || pair_is_plainly_apart(&pair))
        return false;
    const Range *common = common_range(ordering);
    pair.carrier =
        find_row_range(nest->arena, &pair, common ? common : ordering->statement[FIRST]->range);
    const size_t mark = nest->guard.checks.count;
    if (!guard_assumptions(&nest->guard, system_add_pair(system, &pair, true))) {
        nest->guard.checks.count = mark;
        system->constraints.count = 0;
        system_add_pair(system, &pair, false);
    }
    const Temporary *temporary = ordering->touch[FIRST]->temporary;
    const Range *shared = temporary ? temporary->home
                          : is_apart_by_table(finder, ordering)
                              ? outermost_range(ordering->statement[FIRST])
                              : NULL;
    for (; shared; shared = shared->parent)
        system_add_zero(system, lead_of_second(nest->arena, shared));
    return system_may_hold(system);
}

static void keep_if_possible(Finder *finder, Ordering ordering, const Range *common)
{
    Arena *arena = finder->nest->arena;
    if (!system_may_hold(&ordering.pairs))
        return;
    VEC_UNSHARE(arena, ordering.pairs.constraints);
    for (const Range *range = common; range && !(ordering.same_depths >> range->depth & 1);
         range = range->parent) {
        const Poly *lead = lead_of_second(arena, range);
        if (system_implies(&ordering.pairs, poly_scale(arena, lead, -1)) &&
            system_implies(&ordering.pairs, lead))
            ordering.same_depths |= 1U << range->depth;
    }
    VEC_PUSH(arena, finder->found, ordering);
}

/* One ordering for each loop that can put the sink after the source, and one for the text. */
static void add_by_level(Finder *finder, Ordering ordering)
{
    Arena *arena = finder->nest->arena;
    const Range *common = common_range(&ordering);
    System *system = &ordering.pairs;
    for (int depth = 0; common && depth <= common->depth; depth++) {
        const Range *range = common;
        while (range->depth > depth)
            range = range->parent;
        const Poly *lead = lead_of_second(arena, range);
        const size_t count = system->constraints.count;
        system_add_not_negative(system, poly_offset(arena, lead, -1));
        keep_if_possible(finder, ordering, common);
        system->constraints.count = count;
        system_add_zero(system, lead);
        ordering.same_depths |= 1U << depth;
    }
    ordering.is_within_instance = ordering.statement[FIRST] == ordering.statement[SECOND];
    if (ordering.is_within_instance
            ? ordering.touch[FIRST] < ordering.touch[SECOND]
            : ordering.statement[FIRST]->number < ordering.statement[SECOND]->number)
        keep_if_possible(finder, ordering, common);
}

/* The reader may have taken what lies at a fixed place for an invariant. */
static bool may_be_trusted(const Touch *read, const Touch *write)
{
    return !read->writes && !read->temporary && place_is_invariant(read->access.place) &&
           !same_target(read, write);
}

static void compare_touches(Finder *finder, Ordering ordering)
{
    RegularNest *nest = finder->nest;
    const Touch *a = ordering.touch[FIRST], *b = ordering.touch[SECOND];
    if (nest->reason || (!a->writes && !b->writes) || a->temporary != b->temporary ||
        !base_equal(a->access.place->base, b->access.place->base))
        return;
    if (finder->pairs_left-- == 0)
        refuse_nest(nest, "it has more than %d pairs of accesses to compare", MAX_PAIRS);
    if (may_be_trusted(b, a))
        require_apart(finder, &a->access, &b->access);
    if (may_be_trusted(a, b) || may_be_trusted(b, a))
        return;
    ordering.pairs = (System){.arena = nest->arena, .trusted = CONSTANT_NAMED};
    ordering.may_swap = a->reduction && a->reduction == b->reduction &&
                        type_same(a->access.node->type, b->access.node->type);
    if (add_meeting(finder, &ordering))
        add_by_level(finder, ordering);
}

Orderings find_orderings(RegularNest *nest)
{
    Finder finder = {nest, dependence_test_new(nest->analysis, nest->loop, &nest->guard),
                     .pairs_left = MAX_PAIRS};
    keep_bases_apart(&finder);
    FOR_EACH(Statement *const, source, nest->statements)
        FOR_EACH(Statement *const, sink, nest->statements)
            FOR_EACH(const Touch, a, (*source)->touches)
                FOR_EACH(const Touch, b, (*sink)->touches)
                    compare_touches(&finder,
                                    (Ordering){.statement = {*source, *sink}, .touch = {a, b}});
    nest->assertions = finder.test.assertions;
    return finder.found;
}
