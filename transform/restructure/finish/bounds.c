/* Each leaf's constraints are projected on the loops above it. A loop takes the bounds that hold
 * for all its leaves, so it may count more than some leaf needs, but never less. Whatever a leaf
 * needs and no loop has ensured becomes a condition, as far out as it can stand. */
#include "support/checked.h"
#include "transform/restructure/finish/finish.h"
#include "transform/restructure/finish/projection.h"

#include <math.h>

typedef struct {
    Part *leaf;
    Polys needed, pending;
    Polys at_depth[MAX_PATH]; /* in terms of the loops down to that one */
} Domain;

typedef struct {
    Arena *arena;
    VEC(Domain) domains;
    System known;
    Map reach; /* of each variable: how large it can be, as a double */
    bool has_failed;
} Bounder;

static Domain find_domain(Bounder *bounder, Part *leaf)
{
    Arena *arena = bounder->arena;
    Domain domain = {.leaf = leaf};
    Polys all = {0};
    add_constraints(arena, &all, leaf, leaf);
    FOR_EACH(const Poly *const, constraint, all) {
        bounder->has_failed |= !*constraint;
        add_constraint(arena, &domain.needed, *constraint);
    }
    /* A transfer lacks some of the statement's loops, and must touch nothing that it would not. */
    bool is_exact = true;
    for (const Range *range = leaf->statement->range; range; range = range->parent)
        if (!loop_of(leaf, range))
            domain.needed = project(arena, &domain.needed, range, &is_exact);
    bounder->has_failed |= !is_exact;

    Part *path[MAX_PATH];
    Polys left = domain.needed;
    for (int depth = find_path(leaf, path) - 1; depth > 0; depth--) {
        domain.at_depth[depth] = left;
        if (path[depth]->kind == PART_LOOP)
            left = project(arena, &left, path[depth]->variable, &is_exact);
    }
    FOR_EACH(const Poly *const, constraint, domain.needed)
        VEC_PUSH(arena, domain.pending, *constraint);
    return domain;
}

static bool states(const Polys *constraints, const Poly *poly)
{
    int64_t slack = 0;
    FOR_EACH(const Poly *const, constraint, *constraints)
        if (poly_differ_by_constant(poly, *constraint, &slack) && slack >= 0)
            return true;
    return false;
}

/* With NULL: can the constraints not hold at all? */
static bool follows(System *known, const Polys *more, const Poly *poly)
{
    if (poly && states(more, poly))
        return true;
    const size_t count = known->constraints.count;
    FOR_EACH(const Poly *const, constraint, *more)
        system_add_not_negative(known, *constraint);
    const bool result = poly ? system_implies(known, poly) : !system_may_hold(known);
    known->constraints.count = count;
    return result;
}

static bool holds_for_all(Bounder *bounder, const Part *part, int depth, const Poly *poly)
{
    FOR_EACH(const Domain, domain, bounder->domains)
        if (part_holds(part, domain->leaf) && !states(&domain->at_depth[depth], poly) &&
            !follows(&bounder->known, &domain->needed, poly))
            return false;
    return true;
}

/* Of the terms one by one, so that it covers every partial sum too. */
static double reach_of(Bounder *bounder, const Poly *poly)
{
    double sum = 0;
    for (const Term *term = poly->terms; term < poly->terms + poly->count; term++) {
        const Range *variable = term->degree ? term->atoms[0]->range : NULL;
        const double *reach = variable ? map_get(&bounder->reach, variable) : NULL;
        sum += fabs((double)term->coefficient) * (reach          ? *reach
                                                  : term->degree ? MAX_INVARIANT
                                                                 : 1);
    }
    bounder->has_failed |= sum > INT32_MAX / 2;
    return sum;
}

/* Those that follow from the rest go, the longest first. */
static void drop_needless(Bounder *bounder, Polys *polys)
{
    for (int terms = MAX_PATH; terms > 0; terms--)
        for (size_t i = polys->count; i-- > 0;) {
            const Poly *poly = polys->items[i];
            if (poly->count != terms)
                continue;
            Polys others = {0};
            FOR_EACH(const Poly *const, other, *polys)
                if (other != &polys->items[i])
                    VEC_PUSH(bounder->arena, others, *other);
            if (follows(&bounder->known, &others, poly))
                *polys = others;
        }
}

static Polys find_limits(Bounder *bounder, const Part *loop, int depth)
{
    Polys limits = {0}, tried = {0};
    FOR_EACH(const Domain, domain, bounder->domains) {
        if (!part_holds(loop, domain->leaf))
            continue;
        FOR_EACH(const Poly *const, poly, domain->at_depth[depth]) {
            bool is_new = slope_of(*poly, loop->variable) && !states(&limits, *poly);
            FOR_EACH(const Poly *const, old, tried)
                is_new &= !poly_equal(*old, *poly);
            if (!is_new)
                continue;
            VEC_PUSH(bounder->arena, tried, *poly);
            if (holds_for_all(bounder, loop, depth, *poly))
                add_constraint(bounder->arena, &limits, *poly);
        }
    }
    drop_needless(bounder, &limits);
    return limits;
}

static void bound_loop(Bounder *bounder, Part *loop, int depth)
{
    Arena *arena = bounder->arena;
    const Poly *variable = variable_poly(arena, loop->variable);
    double *reach = ARENA_NEW(arena, double);
    map_set(arena, &bounder->reach, loop->variable, reach);
    if (loop->value) {
        *reach = reach_of(bounder, loop->value);
        system_add_zero(&bounder->known, poly_subtract(arena, variable, loop->value));
    }
    const Polys limits = loop->value ? (Polys){0} : find_limits(bounder, loop, depth);
    double least[2] = {INFINITY, INFINITY}, most[2] = {0, 0};
    FOR_EACH(const Poly *const, limit, limits) {
        const int64_t slope = slope_of(*limit, loop->variable);
        const Poly *rest = poly_subtract(arena, *limit, poly_scale(arena, variable, slope));
        const Bound bound = {poly_scale(arena, rest, slope > 0 ? -1 : 1), magnitude(slope)};
        Bounds *side = slope > 0 ? &loop->facts.lows : &loop->facts.highs;
        VEC_PUSH(arena, *side, bound);
        const double own = reach_of(bounder, bound.poly) / (double)bound.divisor + 1;
        least[slope > 0] = fmin(least[slope > 0], own);
        most[slope > 0] = fmax(most[slope > 0], own);
        system_add_not_negative(&bounder->known, *limit);
    }
    const double size = fmax(1, (double)tile_size(loop->variable));
    if (!loop->value)
        *reach = fmax(least[0], least[1]);
    bounder->has_failed |= size * fmax(*reach, fmax(most[0], most[1])) > INT32_MAX / 2;
}

static bool is_known_at(const Part *part, const Poly *poly)
{
    FOR_EACH_ATOM(atom, poly)
        if (atom->range && !loop_of(part, atom->range))
            return false;
    return true;
}

static void find_conditions(Bounder *bounder, Part *part, int depth)
{
    Polys conditions = {0};
    FOR_EACH(Domain, domain, bounder->domains) {
        if (!part_holds(part, domain->leaf))
            continue;
        size_t kept = 0;
        FOR_EACH(const Poly *const, poly, domain->pending) {
            const bool is_ripe = is_known_at(part, *poly);
            if (is_ripe && (states(&conditions, *poly) || system_implies(&bounder->known, *poly)))
                continue;
            if (is_ripe && holds_for_all(bounder, part, depth, *poly))
                add_constraint(bounder->arena, &conditions, *poly);
            else
                domain->pending.items[kept++] = *poly;
        }
        domain->pending.count = kept;
    }
    drop_needless(bounder, &conditions);
    part->facts.conditions = conditions;
}

static void assume_all(Bounder *bounder, const Polys *polys)
{
    FOR_EACH(const Poly *const, poly, *polys) {
        reach_of(bounder, *poly);
        system_add_not_negative(&bounder->known, *poly);
    }
}

static void simplify_tests(Bounder *bounder, Part *choice)
{
    Polys tests = {0};
    FOR_EACH(const Poly *const, test, choice->tests)
        add_constraint(bounder->arena, &tests, *test);
    drop_needless(bounder, &tests);
    choice->tests = tests;
}

static void bound_part(Bounder *bounder, Part *part, int depth)
{
    const size_t mark = bounder->known.constraints.count;
    if (depth)
        find_conditions(bounder, part, depth);
    assume_all(bounder, &part->facts.conditions);
    if (part->kind == PART_LOOP) {
        bound_loop(bounder, part, depth);
        bounder->has_failed |= !part->value && !(part->facts.lows.count && part->facts.highs.count);
    }
    if (part->kind == PART_CHOICE)
        simplify_tests(bounder, part);
    const size_t inside = bounder->known.constraints.count;
    assume_all(bounder, &part->tests);
    FOR_EACH(Part *const, child, part->children) {
        if (!bounder->has_failed)
            bound_part(bounder, *child, depth + 1);
        bounder->known.constraints.count = inside;
    }
    bounder->known.constraints.count = mark;
}

bool find_bounds(Arena *arena, Part *root, const Guard *guard)
{
    Bounder bounder = {arena, .known = {arena, .trusted = CONSTANT_NAMED}};
    system_add_checks(&bounder.known, guard);
    const Parts leaves = list_leaves(arena, root);
    FOR_EACH(Part *const, leaf, leaves) {
        const Domain domain = find_domain(&bounder, *leaf);
        if (follows(&bounder.known, &domain.needed, NULL))
            return false;
        VEC_PUSH(arena, bounder.domains, domain);
    }
    if (!bounder.has_failed)
        bound_part(&bounder, root, 0);
    return !bounder.has_failed;
}
